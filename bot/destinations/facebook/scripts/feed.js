/** Counts the posts that read as this message, and unfolds any that might. The fields are those of Feed in feed.py. */
function feed({ selectors, labels }, message) {
  // The feed lays out lines its own way, and an emoji's alt text may differ in its variation selector.
  const squeeze = (text) => text.normalize().replace(/[\s\u200b\ufe0e\ufe0f]/g, "");
  const isButton = (element, names) => element.matches(selectors.button) && labelled(element, names);
  const isFoldButton = (element) => isButton(element, [...labels.see_more, ...labels.see_less]);
  const wanted = squeeze(message);

  // Message nodes nest, and a dialog may hold a preview of an unpublished post.
  const posts = all(selectors.message).filter(
    (node) => visible(node) && !node.parentElement.closest(`${selectors.message}, ${selectors.dialog}`),
  );
  const found = { copies: 0, folded: 0, last_text: "" };
  for (const post of posts) {
    const text = squeeze(textOf(post, isFoldButton));
    const seeMore = all(selectors.button, post).find((button) => visible(button) && labelled(button, labels.see_more));
    if (!seeMore) {
      found.copies += text === wanted;
    } else if (wanted.startsWith(text.replace(/(…|\.\.\.)$/, ""))) {
      seeMore.click();
      found.folded += 1;
    }
    found.last_text = text.toWellFormed();
  }
  return found;
}
