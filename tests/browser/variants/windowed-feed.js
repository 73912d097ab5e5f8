// A feed that holds only the text of the posts in view.
const contents = new Map();
const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) target.replaceChildren(...(isIntersecting ? contents.get(target) : []));
});
for (const story of document.querySelectorAll("#feed > article")) {
  contents.set(story, [...story.childNodes]);
  story.style.height = "300px";
  story.replaceChildren();
  observer.observe(story);
}
