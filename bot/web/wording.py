"""Template filters that turn times, counts and the bot's messages into what a person reads."""

import re
import time
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from flask import g

from bot.queue.posts import Post
from bot.web.site import settings

SCREENSHOT = re.compile(r" Screenshot: .*?/(facebook-[\d-]+\.png)")
BLUESKY_RECORD = re.compile(r"at://([\w:.%-]+)/app\.bsky\.feed\.post/(\w+)")
UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


def local(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, settings().timezone)


def day(when: date) -> str:
    today = local(time.time()).date()
    near = {-1: "Yesterday, ", 0: "Today, ", 1: "Tomorrow, "}.get((when - today).days, "")
    return f"{near}{when:%A} {when.day} {when:%B}" + (f" {when.year}" if when.year != today.year else "")


def stamp(moment: float) -> str:
    when = local(moment)
    return f"{when:%a} {when.day} {when:%b}{f' {when.year}' * (when.year != local(time.time()).year)}, {when:%H:%M}"


def from_now(moment: float) -> str:
    seconds = moment - time.time()
    for unit, size in UNITS:
        if abs(seconds) >= (1 if size == 60 else 1.5) * size:
            amount = counted(round(abs(seconds) / size), unit)
            return f"in {amount}" if seconds > 0 else f"{amount} ago"
    return "now"


def counted(number: float, noun: str) -> str:
    return f"{number:,.10g} {noun}{'' if number == 1 else 's'}"


def message(post: Post) -> str:
    """As it was published, or as it would be now."""
    sent = post.state in {"sending", "uncertain", "posted"} and post.message
    return sent or settings().message(post.number, post.text, post.speaker)


def link(post: Post) -> str | None:
    """Where a published post can be seen, from the evidence that it arrived."""
    if record := BLUESKY_RECORD.fullmatch(post.reason):
        return f"https://bsky.app/profile/{record[1]}/post/{record[2]}"
    return post.reason if re.fullmatch(r"https?://\S+", post.reason) else None


def screenshot(text: str) -> str | None:
    return (found := SCREENSHOT.search(text)) and found[1]


def prose(text: str) -> list[str]:
    """A message's words and `commands` by turns. No secret should be in one, but it may quote a service."""
    for secret in g.settings.secrets if "settings" in g else ():
        text = text.replace(secret, "[secret]")
    return SCREENSHOT.sub("", text).split("`")


FILTERS: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (local, day, stamp, from_now, counted, message, link, screenshot, prose)
}
