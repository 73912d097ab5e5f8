import { byId, onPress } from "./controls.js";

const FOLD_LENGTH = 320;
const FOLD_LINES = 6;
const POLL_MILLISECONDS = 1000;
const timeFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const stories = new Map();
let total = 0;

export const postCount = () => total;

export function followFeed() {
  render(JSON.parse(byId("first-feed").textContent));
  const poll = () => setTimeout(() => refreshFeed().then(poll), POLL_MILLISECONDS);
  poll();
}

export async function refreshFeed() {
  const feed = await fetch("/feed.json").then((response) => response.json()).catch(() => null);
  if (feed) render(feed);
  setText(byId("live"), feed ? "Live" : "Stopped");
  byId("live").classList.toggle("stopped", !feed);
}

function render(feed) {
  total = feed.total;
  const current = new Set(feed.posts.map((post) => post.id));
  for (const [id, story] of stories) {
    if (current.has(id)) continue;
    story.remove();
    stories.delete(id);
  }
  for (const post of feed.posts) {
    if (stories.has(post.id)) continue;
    stories.set(post.id, createStory(post));
    byId("feed").prepend(stories.get(post.id));
  }
  [...byId("feed").children].forEach((story, index) => (story.ariaPosInSet = index + 1));
  setText(byId("total"), total === 1 ? "1 post" : `${total.toLocaleString()} posts`);
  byId("empty").hidden = total > 0;
}

/** A screen reader announces every write to a status, changed or not. */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function createStory({ text, time }) {
  const story = byId("story").content.firstElementChild.cloneNode(true);
  Object.assign(story.querySelector("time"), { dateTime: time, textContent: timeFormat.format(new Date(time)) });
  const message = story.querySelector(".message");
  const graphemes = Array.from(new Intl.Segmenter().segment(text.slice(0, FOLD_LENGTH * 16)), (each) => each.segment);
  const opening = graphemes.slice(0, FOLD_LENGTH).join("").split("\n").slice(0, FOLD_LINES).join("\n");
  if (opening === text) {
    writeLines(message, text);
  } else {
    const seeMore = Object.assign(document.createElement("div"), { role: "button", tabIndex: 0 });
    seeMore.textContent = "See more";
    onPress(seeMore, () => writeLines(message, text));
    writeLines(message, `${opening.trimEnd()}… `);
    message.lastChild.append(seeMore);
  }
  return story;
}

function writeLines(message, text) {
  message.replaceChildren(...text.split("\n").map(createLine));
}

function createLine(text) {
  const line = Object.assign(document.createElement("div"), { dir: "auto" });
  // Splitting on a group puts the hashtags at the odd places.
  const parts = text.split(/((?<!\S)#[\p{L}\p{M}\p{N}_]+)/u);
  const tag = (textContent) => Object.assign(document.createElement("span"), { className: "tag", textContent });
  line.append(...parts.map((part, index) => (index % 2 ? tag(part) : part)));
  return line;
}
