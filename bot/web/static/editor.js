// Ctrl-Enter saves. Escape leaves, unless that would lose what was typed.
const text = document.getElementById("text");
const cancel = document.getElementById("cancel");
const id = document.querySelector("[name=id]")?.value;

if (text) {
  if (id) cancel.hash = `post-${id}`;
  text.setSelectionRange(text.value.length, text.value.length);
  // These act on the saved text, and would throw the typed one away.
  const guard = () => {
    const unsaved = text.value !== text.defaultValue || Boolean(text.ariaInvalid);
    for (const button of document.querySelectorAll("[formaction^='/change']")) button.disabled = unsaved;
    return unsaved;
  };
  guard();
  text.addEventListener("input", guard);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) text.form.requestSubmit();
    if (event.key === "Escape" && !guard()) cancel.click();
  });
}
