/** A paste keeps line breaks, tabs and emoji, and picks no suggestion. The system's clipboard is not touched. */
function paste(_markup, editor, text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}
