// Sent ahead of every other script in this folder.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

const visible = (element) => element.checkVisibility({ visibilityProperty: true });

/** Evens out case, spacing and apostrophes, which vary between Facebook's layouts. */
const tidy = (text) => text.replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim().toLowerCase();

/** Whole names only: "Post" must not match "Boost post". */
function labelled(element, labels) {
  const name = tidy(element.ariaLabel || element.ariaPlaceholder || element.textContent);
  return labels.map(tidy).some((label) => (label.endsWith("*") ? name.startsWith(label.slice(0, -1)) : name === label));
}

/** Unlike innerText, this keeps emoji, which Facebook draws as images. */
function textOf(node, skip = () => false) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || skip(node)) return "";
  if (node.tagName === "BR") return "\n";
  if (node.tagName === "IMG") return node.alt;
  return [...node.childNodes].map((child) => textOf(child, skip)).join("");
}
