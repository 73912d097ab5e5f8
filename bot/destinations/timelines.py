"""Finds a message among an account's posts."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime

from bot.destinations.base import Entry, Finding

CLOCK_ERROR_SECONDS = 86400  # how far this machine's clock may be from the service's
MENTIONED_HOST = re.compile(r"(?<![\w/=])(@\w+)@[\w.-]*\w")


def search(timeline: Iterable[Entry], message: str, key: int, otherwise: Finding) -> Finding:
    wanted = gist(message)
    for entry in timeline:
        if gist(entry.text) == wanted:
            return Finding.FOUND
        if entry.time < key / 1e6 - CLOCK_ERROR_SECONDS:
            break
    return otherwise


def gist(text: str) -> str:
    """What is left of a text after a service has laid it out, styled it and shortened its mentions."""
    text = MENTIONED_HOST.sub(r"\1", unicodedata.normalize("NFC", text))
    return re.sub(r"[\s*_~`\u200b\ufe0e\ufe0f]", "", text)


def unix_time(text: object) -> float:
    """A time that cannot be read counts as recent, so that it never ends a search."""
    try:
        return datetime.fromisoformat(str(text)).timestamp()
    except ValueError, OverflowError:
        return float("inf")
