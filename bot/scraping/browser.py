"""A Facebook Page's feed, scrolled in the bot's browser."""

import hashlib
import math
import time
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from urllib.parse import parse_qs, urlsplit

from bot.destinations.base import NotSent
from bot.destinations.facebook.browser import BROWSER_ERRORS, describe, running_browser
from bot.destinations.facebook.markup import load_markup
from bot.destinations.facebook.tab import Tab, missing
from bot.errors import BotError
from bot.home import Home
from bot.scraping.feed import Batch, Cursor, Entry, Pace
from bot.settings import Settings

STALL_SECONDS = 60  # for a feed that shows that it is loading
END_SECONDS = 8  # for one that does not
NUDGE_SECONDS = 1
UNFOLD_SECONDS = 5
RECENT_STORIES = 500  # more than are ever near the screen
AUDIENCE_STORIES = 5  # if none of the first shows its audience, the rest would be dropped too
OPENING_CHARS = 30
GONE = (404, 410)


@dataclass(frozen=True)
class Story:
    text: str
    link: str | None
    time: str | None
    skip: str | None  # why it is not a post

    @property
    def id(self) -> str:
        """By its text where it has one: a link's id and tracking parameters change between visits."""
        link = urlsplit(self.link or "")
        by_link = f"{link.path} {parse_qs(link.query).get('story_fbid')} {self.time} {self.skip} {self.text}"
        return hashlib.sha256((by_link if self.skip else self.text).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Screen:
    """As the destination's scripts/stories.js reports it."""

    stories: list[Story]
    busy: bool
    position: int


class ReadingTab(Tab):
    def unreachable(self, reason: str) -> NotSent:
        return NotSent(
            f"Cannot load it from {urlsplit(self.page_url).netloc}: {reason}. Check the address and network."
        )

    def screens(self, seconds: float | None = None, *, nudging: bool = False) -> Iterator[Screen]:
        """Like `watch`, it stops at a login wall or a checkpoint. A nudge gets past what lies between two stories."""
        nudged_at = time.monotonic()
        for view in self.watch(seconds):
            if view.status >= 400 or view.address.startswith("chrome-error:"):
                raise self.unreachable(f"it answered with error {view.status}" if view.status else "it did not answer")
            if nudge := nudging and time.monotonic() - nudged_at > NUDGE_SECONDS:
                nudged_at = time.monotonic()
            found = self.run("stories", UNFOLD_SECONDS * 1000, nudge)
            yield Screen([Story(**story) for story in found["stories"]], found["busy"], found["position"])


class PageFeed:
    def __init__(self, tab: ReadingTab, pace: Pace) -> None:
        self._tab, self._pace = tab, pace
        self._recent: deque[str] = deque(maxlen=RECENT_STORIES)
        self._shows_audiences = False

    def read(self, cursor: Cursor) -> Batch:
        """The stories that have come into view. A feed can only be scrolled, so the cursor stays empty."""
        self._pace.wait()
        position, moved_at, busy_at = None, time.monotonic(), time.monotonic()
        for screen in self._tab.screens(math.inf, nudging=True):
            if fresh := {story.id: story for story in screen.stories if story.id not in self._recent}:
                self._check_audiences(fresh.values())
                self._recent.extend(fresh)
                return Batch([self._entry(story) for story in fresh.values()], {})
            now = time.monotonic()
            if screen.position != position:
                position, moved_at = screen.position, now
            if screen.busy:
                busy_at = now
            if now - max(moved_at, busy_at) > END_SECONDS:
                break
            if now - moved_at > STALL_SECONDS:
                raise BotError(f"The feed has been loading for {STALL_SECONDS} seconds. Try again later.")
        if not self._recent:
            raise missing("any post", "selectors.story and selectors.message")
        return Batch([], None)

    def _check_audiences(self, stories: Collection[Story]) -> None:
        self._shows_audiences |= any(story.skip != "no audience" for story in stories)
        if not self._shows_audiences and len(self._recent) + len(stories) >= AUDIENCE_STORIES:
            raise missing("who may see each post", "selectors.audience and labels.public")

    def _entry(self, story: Story) -> Entry:
        whole = self._from_permalink(story) if story.skip == "cut short" else story
        return Entry(story.id, {"message": whole.text, "created_time": story.time}, whole.skip)

    def _from_permalink(self, story: Story) -> Story:
        """In a second tab, so that the feed keeps its place."""
        driver, feed_window = self._tab.driver, self._tab.driver.current_window_handle
        if not story.link or urlsplit(story.link)[:2] != urlsplit(driver.current_url)[:2]:
            return story
        opening = "".join(story.text.split()).rstrip(".…")[:OPENING_CHARS]
        self._pace.wait()
        driver.switch_to.new_window("tab")
        tab = ReadingTab(driver, self._tab.markup, story.link, math.inf)
        tab.load_page()
        whole = story
        if not any(view.status in GONE for view in islice(tab.watch(), 1)):
            shown = (each for screen in tab.screens() for each in screen.stories if not each.skip)
            whole = next((each for each in shown if "".join(each.text.split()).startswith(opening)), story)
        driver.close()
        driver.switch_to.window(feed_window)
        return whole


@contextmanager
def open_feed(url: str, home: Home, settings: Settings, pace: Pace) -> Iterator[PageFeed]:
    markup = load_markup(home)
    with running_browser(home, settings, visible=False, seconds=None) as driver:
        try:
            tab = ReadingTab(driver, markup, url, math.inf)
            tab.check_selectors()
            tab.load_page()
            yield PageFeed(tab, pace)
        except BROWSER_ERRORS as error:
            if isinstance(error, OSError) and not isinstance(error, ConnectionError):
                raise  # from saving the posts
            raise BotError(f"The browser failed: {describe(error)}. Check the machine's free memory.") from None
