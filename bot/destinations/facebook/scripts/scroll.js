/** Moves down one screen, and says where that is. */
function scroll() {
  window.scrollBy({ top: window.innerHeight, behavior: "instant" });
  return window.scrollY;
}
