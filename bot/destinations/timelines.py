"""Finds a message among an account's posts."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime

from bot.destinations.base import Entry, Finding

CLOCK_ERROR_SECONDS = 86400
FEWEST_ENTRIES = 25
MENTIONED_HOST = re.compile(r"(?<![\w/=])(@\w+(?:[.-]+\w+)*)@[\w.-]*\w")
MENTION = re.compile(r"@[\w.-]+")


def search(timeline: Iterable[Entry], message: str, key: int, otherwise: Finding) -> Finding:
    wanted = gist(message)
    return Finding.FOUND if any(gist(entry.text) == wanted for entry in since(timeline, key / 1e6)) else otherwise


def since(timeline: Iterable[Entry], moment: float) -> Iterator[Entry]:
    """The entries from that time on, and some before it, because this machine's clock may have been wrong."""
    for count, entry in enumerate(timeline, 1):
        yield entry
        if count >= FEWEST_ENTRIES and entry.time < moment - CLOCK_ERROR_SECONDS:
            return


def gist(text: str) -> str:
    """What is left of a text after a service has laid it out, styled it and shortened its mentions."""
    text = MENTIONED_HOST.sub(r"\1", unicodedata.normalize("NFC", text))
    text = MENTION.sub(lambda mention: mention[0].casefold(), text)  # Mastodon uses the account's own spelling
    return re.sub(r"[\s*_~`\u200b\ufe0e\ufe0f]", "", text)


def unix_time(text: object) -> float:
    """A time that cannot be read counts as recent, so that it never ends a search."""
    try:
        return datetime.fromisoformat(str(text)).timestamp()
    except ValueError, OverflowError:
        return float("inf")
