import { byId, hide, onPress, show, submit } from "./controls.js";
import { mountEditor } from "./editor.js";
import { postCount, refreshFeed } from "./feed.js";

const UPSELL_EVERY = 3;

/** Resolves once it has been turned down. */
function upsell(title) {
  const { promise, resolve } = Promise.withResolvers();
  byId("upsell-title").textContent = title;
  show(byId("upsell"), byId("not-now"));
  onPress("not-now", () => {
    hide(byId("upsell"));
    resolve();
  });
  return promise;
}

function goTo(step) {
  for (const id of ["writing", "settings"]) byId(id).hidden = id !== step;
}

export function setUpComposer() {
  const dialog = byId("composer");
  const buttons = [byId("next"), byId("post")];
  const enable = (enabled) => buttons.forEach((button) => (button.ariaDisabled = String(!enabled)));
  const editor = mountEditor(byId("editor"), (text) => enable(text.trim() !== ""));
  enable(false);

  onPress("open-composer", async () => {
    if (postCount() === 0) await upsell("Help people find your Page");
    goTo("writing");
    show(dialog, byId("editor"));
  });
  onPress("close-composer", () => hide(dialog));
  onPress("next", () => {
    byId("preview").textContent = editor.text().trim();
    goTo("settings");
    byId("post").focus();
  });
  onPress("back", () => goTo("writing"));
  onPress("boost", () => upsell("Boost post"));
  onPress("post", async () => {
    enable(false);
    // As reported of real Pages, the post goes out only after the offer is turned down.
    if ((postCount() + 1) % UPSELL_EVERY === 0) await upsell("Make it easier to contact you");
    if (!(await submit(dialog, "/posts", { text: editor.text().trim() }))) return enable(true);
    editor.clear();
    hide(dialog);
    refreshFeed();
  });
}
