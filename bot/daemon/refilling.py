"""Tops the queue up in the background when under a week of posts is left."""

import logging
import math
import time
from datetime import timedelta

from bot.children import Child
from bot.health import saved_troubles
from bot.home import Home
from bot.locks import is_held
from bot.queue.refilling import SIX_MONTHS, default_count
from bot.settings import Settings
from bot.timetable import Timetable

REFILL_SECONDS = 6 * 3600
FIRST_RETRY_SECONDS = 60
LONGEST_RETRY_SECONDS = 6 * 3600

log = logging.getLogger(__name__)


class Refiller:
    def __init__(self, home: Home) -> None:
        self.home = home
        # A restart is no news that the refill works again.
        self.problem: str | None = saved_troubles(home).get("refill")
        self._child: Child | None = None
        self._starts = 0  # since the queue was last long enough
        self._not_before = 0.0

    def tend(self, settings: Settings, waiting: int) -> None:
        """Never waits for the refill."""
        if self._child:
            if self._child.wait(0):
                self.problem = self._child.failure and f"The refill failed. {self._child.failure}"
                self._not_before = time.monotonic() + min(FIRST_RETRY_SECONDS * 2**self._starts, LONGEST_RETRY_SECONDS)
                self._child, self._starts = None, self._starts + 1
            return
        count = default_count(Timetable.of(settings).mean_gap)
        can_write = settings.auto_refill and self.home.has_sources
        if not can_write or waiting >= math.ceil(count * timedelta(weeks=1) / SIX_MONTHS):
            self.problem, self._starts, self._not_before = None, 0, 0
        elif time.monotonic() >= self._not_before and not is_held(self.home, "refill"):
            log.info("Refilling, because only %d posts are left.", waiting)
            self._child = Child(self.home, "refill", "--count", str(count), timeout_seconds=REFILL_SECONDS)

    def stop(self) -> None:
        """A killed refill leaves the queue as it was."""
        if self._child:
            self._child.kill()
