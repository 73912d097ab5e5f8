// Tells the server when the hashtag suggestions open.
new MutationObserver((_, observer) => {
  if (!document.getElementById("suggestions")) return;
  observer.disconnect();
  fetch("/popup");
}).observe(document.body, { childList: true, subtree: true });
