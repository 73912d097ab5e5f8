"""What every source of live posts offers."""

import logging
import time
from dataclasses import dataclass
from typing import Any, Protocol

log = logging.getLogger(__name__)

type Cursor = dict[str, str]
"""The query parameters that select a page. Empty for the newest. It is saved, so it never holds a token."""


@dataclass(frozen=True)
class Entry:
    id: str
    record: dict[str, Any]  # as the service's API gives it
    dropped: str | None = None


@dataclass(frozen=True)
class Batch:
    entries: list[Entry]
    next: Cursor | None  # None after the oldest


class Feed(Protocol):
    def read(self, cursor: Cursor) -> Batch:
        """From the newest down. Raises `BotError` if it cannot go on."""


class Pace:
    """Keeps a pause between one request and the next."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._next = 0.0

    def wait(self) -> None:
        time.sleep(max(0, self._next - time.monotonic()))
        self._next = time.monotonic() + self._seconds

    def hold(self, seconds: float, reason: str) -> None:
        """Puts the next request off."""
        log.info("%s Waiting %.0f s.", reason, seconds)
        self._next = max(self._next, time.monotonic() + seconds)
