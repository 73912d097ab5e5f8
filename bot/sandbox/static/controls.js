// Buttons and dialogs are divs with roles, as on the Pages that this one stands in for.

export const byId = (id) => document.getElementById(id);

export function onPress(target, action) {
  const button = typeof target === "string" ? byId(target) : target;
  button.onclick = () => {
    if (button.ariaDisabled !== "true") action();
  };
  button.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    button.click();
  };
}

export function show(dialog, focus) {
  dialog.hidden = false;
  byId("page").inert = true;
  focus.focus();
}

export function hide(dialog) {
  dialog.hidden = true;
  byId("page").inert = Boolean(document.querySelector(".backdrop:not([hidden])"));
}

/** Says whether the sandbox took it, and shows the failure in the dialog if not. */
export async function submit(dialog, path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => null);
  dialog.querySelector(".error").textContent = response?.ok ? "" : "That did not work. Is the sandbox still running?";
  return Boolean(response?.ok);
}
