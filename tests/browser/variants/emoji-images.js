// A feed that draws emoji as images, without their variation selectors.
function redraw() {
  for (const line of document.querySelectorAll(".message > div")) {
    for (const node of [...line.childNodes]) {
      if (node.nodeType !== Node.TEXT_NODE) continue;
      const parts = node.data.split(/(\p{RGI_Emoji})/v);
      const image = (emoji) => Object.assign(new Image(), { alt: emoji.replaceAll("\ufe0f", "") });
      if (parts.length > 1) node.replaceWith(...parts.map((part, index) => (index % 2 ? image(part) : part)));
    }
  }
}
new MutationObserver(redraw).observe(document.getElementById("feed"), { childList: true, subtree: true });
redraw();
