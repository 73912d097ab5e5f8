// A feed as awkward as a real one: it loads in batches, draws late, folds long posts and drops those out of view.
import { byId, onPress } from "./controls.js";

const FOLD_LENGTH = 300;
const LINK_LENGTH = 2500;
const MARGIN_PIXELS = 1200;
const LATE_MILLISECONDS = 150;
const EMOJI = /(\p{RGI_Emoji})/v;

const feed = byId("feed");
const above = [];
let batch = 0;
let ended = false;

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function paragraphs(text) {
  // Splitting on a group puts the emoji at the odd places.
  const drawn = (part, index) => (index % 2 ? make("img", { alt: part, src: "/static/bot.svg" }) : part);
  const line = (words) => make("div", { dir: "auto" }, ...words.split(EMOJI).map(drawn));
  return text.split("\n\n").map((paragraph) => make("div", {}, ...paragraph.split("\n").map(line)));
}

function message({ id, text }, whole) {
  const body = make("div", { "data-ad-preview": "message" });
  const folded = !whole && text.length > FOLD_LENGTH;
  body.append(...paragraphs(folded ? `${[...text].slice(0, FOLD_LENGTH / 2).join("").trimEnd()}… ` : text));
  if (folded && text.length > LINK_LENGTH) {
    body.lastChild.lastChild.append(make("a", { role: "button", href: `/history/posts/${id}` }, "See more"));
  } else if (folded) {
    const button = body.lastChild.lastChild.appendChild(make("div", { role: "button", tabindex: 0 }, "See more"));
    onPress(button, () => setTimeout(() => body.replaceChildren(...paragraphs(text)), id % 9 ? 0 : LATE_MILLISECONDS));
  }
  return make("div", { "data-ad-rendering-role": "story_message" }, body);
}

function draw(story, entry, whole) {
  story.append(byId("story").content.cloneNode(true));
  story.querySelector("a").href = `/history/posts/${entry.id}?ref=${Math.random()}`;
  const textContent = `${entry.pinned ? "Pinned · " : ""}${entry.time.slice(0, 10)}`;
  Object.assign(story.querySelector("time"), { dateTime: entry.time, textContent });
  story.querySelector(".audience").title = `Shared with ${entry.kind === "for friends" ? "Your friends" : "Public"}`;
  if (entry.kind === "photo") story.append(make("img", { class: "photo", alt: "A robot", src: "/static/bot.svg" }));
  else if (entry.kind === "shared") story.append(make("div", { role: "article", class: "card" }, message(entry, whole)));
  else story.append(message(entry, whole));
  if (entry.comment) {
    const comment = message({ text: entry.comment }, true);
    story.append(make("div", { role: "article", class: "card", "aria-label": "Comment by A Reader" }, comment));
  }
}

function createStory(entry, position, whole = false) {
  const story = make("div", { class: "card", "aria-posinset": position });
  if (entry.id % 41 === 5) setTimeout(draw, LATE_MILLISECONDS, story, entry, whole);
  else draw(story, entry, whole);
  return Object.assign(story, { entry });
}

function slideWindow() {
  const place = () => feed.firstChild.getBoundingClientRect();
  const pad = (pixels) => (byId("above").style.height = `${byId("above").offsetHeight + pixels}px`);
  while (feed.children.length > 1 && place().bottom < -MARGIN_PIXELS) {
    const height = feed.children[1].offsetTop - feed.firstChild.offsetTop;
    above.push({ entry: feed.firstChild.entry, height });
    pad(height);
    feed.firstChild.remove();
  }
  while (above.length && place().top > 0) {
    const { entry, height } = above.pop();
    feed.prepend(createStory(entry, above.length + 1));
    pad(-height);
  }
}

async function loadMore() {
  if (ended || !byId("loading").hidden || feed.getBoundingClientRect().bottom > innerHeight + MARGIN_PIXELS) return;
  byId("loading").hidden = false;
  const entries = await (await fetch(`/history/feed.json?batch=${batch++}`)).json();
  for (const entry of entries) feed.append(createStory(entry, above.length + feed.children.length + 1));
  ended = !entries.length;
  byId("loading").hidden = true;
  loadMore();
}

const only = JSON.parse(byId("only").textContent);
if (only) {
  feed.append(createStory(only, 1, true));
} else {
  addEventListener("scroll", () => {
    slideWindow();
    loadMore();
  });
  loadMore();
}
