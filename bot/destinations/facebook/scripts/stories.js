/**
 * Reads the stories near the screen, up to the first that is not ready, and scrolls on to there. Reading and scrolling
 * are one step, so that no story can leave the DOM unread. The fields are those of Screen in bot/scraping/browser.py.
 */
function stories(markup, unfoldMilliseconds, nudge) {
  const near = storiesNearScreen(markup.selectors).map((root) => [root, readStory(root, markup, unfoldMilliseconds)]);
  const firstWaiting = near.findIndex(([, story]) => !story);
  const ready = firstWaiting < 0 ? near : near.slice(0, firstWaiting);
  const busy = firstWaiting >= 0 || all(markup.selectors.loading).some((each) => visible(each) && onScreen(each));
  const readTo = (ready.at(-1)?.[0].getBoundingClientRect().bottom ?? 0) - innerHeight / 10;
  scrollBy({ top: Math.max(readTo, nudge && !busy ? innerHeight / 2 : 0), behavior: "instant" });
  return { stories: ready.map(([, story]) => story), busy, position: Math.round(scrollY) };
}

function onScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

const isBlank = (root) => !root.textContent.trim() && !root.querySelector("img, video");

/** From the end backwards, so that the cost stays the same in a feed that keeps what was scrolled past. */
function storiesNearScreen(selectors) {
  const either = `${selectors.story}, ${selectors.message}`;
  const found = [];
  for (const node of all(either).reverse()) {
    if (node.parentElement.closest(either) || node.matches(selectors.comment) || !visible(node)) continue;
    const root = node.matches(selectors.story) ? node : storyAround(node, selectors);
    const { bottom, height } = root.getBoundingClientRect();
    if (bottom < -innerHeight) break;
    if (!isBlank(root) || (height && bottom > 0)) found.push(root);
  }
  return found.reverse();
}

/** Some layouts do not mark their stories. */
function storyAround(message, selectors) {
  for (let box = message.parentElement; box; box = box.parentElement) {
    if (all(selectors.message, box).some((other) => !message.contains(other))) break;
    if (all(selectors.permalink, box).some((link) => !message.contains(link))) return box;
  }
  return message;
}

/** Null while it is still being drawn or unfolded. */
function readStory(root, { selectors, labels }, unfoldMilliseconds) {
  if (isBlank(root)) return null;
  const own = (selector) => all(selector, root).filter((each) => !each.closest(selectors.comment));
  const outsideText = (selector) => own(selector).filter((each) => !each.closest(selectors.message));
  const link = outsideText(selectors.permalink)[0];
  const story = { text: "", link: link?.href ?? null, time: timeOf(outsideText(selectors.time)[0], link), skip: null };
  const skipped = (skip) => ({ ...story, skip });

  const messages = root.matches(selectors.message) ? [root] : own(selectors.message).filter(visible);
  const [message, quoted] = messages.filter((node) => !node.parentElement.closest(selectors.message));
  const audience = outsideText(selectors.audience).map((each) => each.getAttribute("title") ?? each.ariaLabel ?? "");
  if (audience.some((name) => !labelled({ ariaLabel: name, textContent: "" }, labels.public))) return skipped("private");
  // In another language, the selector may simply be missing a "friends only".
  if (!audience.length && !/^(en\b|$)/i.test(document.documentElement.lang)) return skipped("no audience");
  if (!message) return skipped("no text");
  const holder = message.closest(selectors.story);
  const hasOwnByline = holder && holder !== root && link && !holder.contains(link);
  if (quoted || hasOwnByline) return skipped("repost");

  const controls = all(`${selectors.button}, a`, message);
  const seeMore = controls.find((each) => visible(each) && labelled(each, labels.see_more));
  const folding = controls.filter((each) => labelled(each, [...labels.see_more, ...labels.see_less]));
  story.text = linesOf(message, (element) => folding.includes(element)).toWellFormed();
  if (!seeMore) return story;
  // A click on a link would leave the feed.
  if (seeMore.closest("a[href]")) return { ...skipped("cut short"), link: seeMore.closest("a").href };
  if (!seeMore.clickedAt) seeMore.click();
  seeMore.clickedAt ??= Date.now();
  return Date.now() - seeMore.clickedAt > unfoldMilliseconds ? skipped("cut short") : null;
}

/** Each line is a block, and the lines of one paragraph share a parent. */
function linesOf(message, skip) {
  const lines = all("div[dir=auto]", message).filter((line) => !line.querySelector("div[dir=auto]"));
  if (!lines.length) return textOf(message, skip);
  const gap = (index) => (!index ? "" : lines[index].parentElement === lines[index - 1].parentElement ? "\n" : "\n\n");
  return lines.map((line, index) => gap(index) + textOf(line, skip).replace(/\n$/, "")).join("");
}

/** A time such as "3h" is not worth keeping. */
function timeOf(element, link) {
  const shown = link?.ariaLabel ?? link?.textContent ?? "";
  return element?.dateTime ?? element?.dataset.utime ?? (/\b20\d\d\b/.test(shown) ? shown : null);
}
