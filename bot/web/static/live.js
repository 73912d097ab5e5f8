// Sends forms without leaving the page, and keeps it up to date. Everything works without this, by reloading.
const BUSY_MS = 700;
const IDLE_MS = 15_000;
const notice = document.getElementById("notice");
const idOf = (element) => element?.getAttribute("id"); // a form's .id is its field of that name
const served = new Map([...document.querySelectorAll("[data-live]")].map((part) => [idOf(part), part.outerHTML]));
let turn = Promise.resolve();
let lastLoad = Date.now();
let waiting = 0;

// One at a time and in order, so that quick keys and an undo mean what they seem to.
function load(url, options) {
  waiting += 1;
  document.body.ariaBusy = options ? "true" : document.body.ariaBusy;
  turn = turn
    .then(() => fetch(url, options))
    .then(async (reply) => show(new DOMParser().parseFromString(await reply.text(), "text/html"), reply.ok))
    .catch(() => complain("The page’s server does not answer. Start “bot web” again, and open its new link."))
    .finally(() => {
      lastLoad = Date.now();
      if (--waiting === 0) document.body.ariaBusy = null;
    });
}

export function send(form, action) {
  load(action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
}

function show(page, ok) {
  if (!ok) return complain(page.getElementById("error").textContent);
  const focused = document.activeElement;
  const anchor = idOf(focused.closest("[id]"));
  document.dispatchEvent(new Event("swapping"));
  for (const [id, before] of served) {
    const fresh = page.getElementById(id);
    if (fresh.outerHTML === before) continue;
    served.set(id, fresh.outerHTML);
    document.getElementById(id).replaceChildren(...fresh.childNodes);
  }
  const news = page.getElementById("notice").children;
  if (news.length || notice.querySelector("[data-lost]")) notice.replaceChildren(...news);
  if (!focused.isConnected) document.getElementById(anchor)?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("swapped"));
}

function complain(text) {
  const box = Object.assign(document.createElement("p"), { className: "notice bad", textContent: text });
  box.dataset.lost = "";
  if (notice.textContent !== text) notice.replaceChildren(box);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.hasAttribute("data-swap")) return;
  event.preventDefault();
  if (event.submitter?.ariaDisabled === "true") return;
  if (form.popover) form.hidePopover();
  send(form, event.submitter?.getAttribute("formaction") ?? form.getAttribute("action"));
});

notice.addEventListener("click", (event) => event.target.closest("[data-dismiss]") && notice.replaceChildren());

setInterval(() => {
  if (waiting || document.hidden || document.querySelector(":popover-open, :active")) return;
  const stale = document.querySelector("[data-refresh]") && Date.now() - lastLoad > IDLE_MS;
  if (stale || document.querySelector("[data-busy]")) load(location.href);
}, BUSY_MS);
