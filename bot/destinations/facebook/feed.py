"""Finds a post in the Page's feed, which is the only evidence that it was published."""

import time
from contextlib import suppress
from dataclasses import dataclass

from selenium.common.exceptions import JavascriptException

from bot.destinations.base import NotSent
from bot.destinations.facebook.identity import open_page
from bot.destinations.facebook.tab import Tab

CLOSE_SECONDS = 60
UPDATE_SECONDS = 5
RELOADS = 2
QUIET_SECONDS = 2


@dataclass(frozen=True)
class Feed:
    """As scripts/feed.js reports it."""

    copies: int
    folded: int
    """Posts that begin like the message, but whose "See more" has not opened yet."""
    last_text: str


def count_copies(tab: Tab, message: str) -> int:
    """How many copies there are before posting. One that will not unfold is counted, so it never passes as new."""
    count = 0
    for _ in tab.watch(UPDATE_SECONDS):
        feed = _read(tab, message)
        count = feed.copies + feed.folded
        if not feed.folded:
            return count
    if not count:
        raise NotSent("A dialog that will not close covers the Page. Run `bot login` to see it.")
    return count


def await_new_copies(tab: Tab, message: str, before: int) -> int:
    """After the click on Post: how many more copies there are than before, or 0 if none turns up."""
    # While the composer is open, the feed may show a preview of a post that the server has not accepted.
    closed = any(not view.composing for view in tab.watch(min(CLOSE_SECONDS, tab.seconds_left() / 2)))
    if closed and (new := _new_copies(tab, message, before)):
        return new
    for _ in range(RELOADS):
        open_page(tab)
        if new := _new_copies(tab, message, before):
            return new
    return 0


def search(tab: Tab, message: str) -> bool:
    """Scroll down until the message turns up or the feed stops changing. Posts out of view leave the DOM."""
    seen, changed_at = None, time.monotonic()
    for _ in tab.watch():
        feed = _read(tab, message)
        if feed.copies:
            return True
        position = feed.last_text, None if feed.folded else tab.run("scroll")
        if position != seen:
            seen, changed_at = position, time.monotonic()
        elif time.monotonic() - changed_at > QUIET_SECONDS:
            break
    return False


def _new_copies(tab: Tab, message: str, before: int) -> int:
    new = 0
    for _ in tab.watch(UPDATE_SECONDS):
        with suppress(JavascriptException):  # the Page may reload itself after a post
            feed = _read(tab, message)
            new = max(0, feed.copies - before)
            if new and not feed.folded:
                break
    return new


def _read(tab: Tab, message: str) -> Feed:
    return Feed(**tab.run("feed", message))
