// Something that the bot does not know covers the composer once there is text in it.
const cover = Object.assign(document.createElement("div"), { className: "backdrop" });
document.getElementById("editor").addEventListener("paste", () => document.body.append(cover));
