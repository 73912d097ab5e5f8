/** A plain-text editor. Like Lexical, it handles a paste itself instead of leaving it to the browser. */
export function mountEditor(element, onChange) {
  const text = () => element.innerText;
  element.contentEditable = "plaintext-only";
  element.addEventListener("input", () => onChange(text()));
  element.addEventListener("paste", (event) => {
    event.preventDefault();
    const pasted = new Text(event.clipboardData.getData("text/plain").replace(/\r\n?/g, "\n"));
    const selection = getSelection();
    if (!element.contains(selection.anchorNode)) selection.collapse(element, element.childNodes.length);
    selection.deleteFromDocument();
    selection.getRangeAt(0).insertNode(pasted);
    selection.collapse(pasted, pasted.length);
    onChange(text());
  });
  return { text, clear: () => element.replaceChildren() };
}
