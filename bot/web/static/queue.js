// Selecting posts, and reviewing them from the keyboard.
import { send } from "./live.js";

const form = document.getElementById("posts");
const useKeys = document.getElementById("use-keys");
const rows = () => [...form.querySelectorAll(".post")];
const ticks = (within = form) => [...within.querySelectorAll("[name=id]")];
const ticked = () => ticks().filter((box) => box.checked);
const current = () => document.activeElement.closest(".post");
const BULK = { a: "approve", d: "drop", f: "front" };

function showTicks() {
  const count = ticked().length;
  for (const box of form.querySelectorAll("[data-ticks]")) {
    const own = ticks(box.closest(box.dataset.ticks));
    box.checked = own.every((each) => each.checked);
    box.indeterminate = !box.checked && own.some((each) => each.checked);
  }
  for (const button of form.querySelectorAll("[data-bulk]")) button.ariaDisabled = String(!count);
  document.getElementById("ticked")?.replaceChildren(count ? `${count} selected` : "Select all");
}

function visit(row) {
  row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "nearest" });
}

function step(by) {
  const all = rows();
  visit(current() ? all[all.indexOf(current()) + by] : (all.find((row) => row.getBoundingClientRect().top > 50) ?? all[0]));
}

function act(key) {
  if (ticked().length) return document.getElementById(BULK[key])?.click();
  const row = current();
  row?.querySelector(`[data-key=${key}]`)?.click();
  if (row) step(1);
}

function followNotice() {
  const source = document.querySelector("#notice [data-focus]");
  visit(document.getElementById(`post-${source?.dataset.focus}`));
  source?.removeAttribute("data-focus");
}

const KEYS = {
  j: () => step(1),
  k: () => step(-1),
  a: act,
  d: act,
  f: act,
  e: () => current()?.querySelector("[data-key=e]").click(),
  x: () => current()?.querySelector("[name=id]")?.click(),
  "*": () => document.getElementById("all")?.click(),
  u: () => send(form, "/undo"),
  n: () => document.getElementById("new").click(),
  "/": () => document.getElementById("search").focus(),
  "?": () => document.getElementById("keys").togglePopover(),
};

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), select");
  // A box that is sent with Enter would press the form's first button.
  if (event.key === "Enter" && event.target.type === "checkbox") event.preventDefault();
  if (typing || !useKeys.checked || event.ctrlKey || event.metaKey || event.altKey || !(event.key in KEYS)) return;
  event.preventDefault();
  if (!event.repeat || "jk".includes(event.key)) KEYS[event.key](event.key);
});

form.addEventListener("change", ({ target }) => {
  if (target.dataset.ticks) for (const box of ticks(target.closest(target.dataset.ticks))) box.checked = target.checked;
  showTicks();
});

// Ticks and the keyboard's place outlive a swap, except the ticks that a change has used.
let before;
let used = [];
form.addEventListener("submit", ({ submitter }) => {
  if (submitter.hasAttribute("data-bulk")) used = ticked().map((box) => box.id);
});
document.addEventListener("swapping", () => {
  before = { ticked: ticked().map((box) => box.id), place: rows().indexOf(current()) };
});
document.addEventListener("swapped", () => {
  const refused = document.querySelector("#notice .bad");
  for (const box of ticks()) box.checked = before.ticked.includes(box.id) && Boolean(refused || !used.includes(box.id));
  used = [];
  if (before.place >= 0 && !current()) visit(rows()[before.place] ?? rows().at(-1));
  showTicks();
  followNotice();
});

useKeys.checked = localStorage.getItem("keys") !== "off";
useKeys.addEventListener("change", () => localStorage.setItem("keys", useKeys.checked ? "on" : "off"));
showTicks();
visit(document.getElementById(location.hash.slice(1) || null)?.closest(".post"));
followNotice();
