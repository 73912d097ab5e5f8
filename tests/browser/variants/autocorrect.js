// An editor that changes the text, however it is entered.
const editor = document.getElementById("editor");
new MutationObserver(() => {
  if (editor.textContent.includes("duck")) editor.textContent = editor.textContent.replace("duck", "goose");
}).observe(editor, { childList: true, characterData: true, subtree: true });
