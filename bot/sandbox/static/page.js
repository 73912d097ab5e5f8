import { setUpComposer } from "./composer.js";
import { byId, hide, onPress, show, submit } from "./controls.js";
import { followFeed } from "./feed.js";

function setUpSwitch() {
  const dialog = byId("switcher");
  onPress("open-switch", () => show(dialog, byId("switch")));
  onPress("cancel-switch", () => hide(dialog));
  onPress("switch", async () => {
    if (await submit(dialog, "/switch", {})) location.reload();
  });
}

followFeed();
if (byId("open-composer")) setUpComposer();
else setUpSwitch();
