"""One round of the daemon's work. It reads everything afresh, so no change needs a restart."""

import logging
import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from bot.children import Child
from bot.daemon.refilling import Refiller
from bot.daemon.reporting import Reporter
from bot.delivery.recovery import recover
from bot.destinations import check
from bot.errors import BotError
from bot.health import POST_SECONDS, Problem, check_health
from bot.home import Home
from bot.locks import Busy, lock
from bot.queue.database import open_database
from bot.queue.history import record_failure
from bot.queue.posts import ready_posts
from bot.queue.schedule import CLOCK_JUMP_SECONDS, Schedule, change_schedule, read_schedule
from bot.queue.states import State
from bot.settings import Settings, load_settings
from bot.timetable import Timetable

log = logging.getLogger(__name__)


def post_in_child(home: Home) -> str | None:
    """Why it failed, if it did."""
    return Child(home, "post-now", "--if-due", timeout_seconds=POST_SECONDS).finish()


def uptime() -> float:
    """Nobody can set this clock. On Linux it runs on while the machine sleeps."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class Ticker:
    def __init__(
        self,
        home: Home,
        settings: Settings,
        environment: Mapping[str, str],
        post: Callable[[Home], str | None] = post_in_child,
        uptime: Callable[[], float] = uptime,
    ) -> None:
        self.home = home
        self.settings = settings
        """The last that could be read, so that an alert about a broken .env still has somewhere to go."""
        self.refiller = Refiller(home)
        self.stopping = False
        self.last_step = time.monotonic()
        self._environment, self._post, self._uptime = environment, post, uptime
        self._clock_offset = time.time() - uptime()
        self._reporter = Reporter(home)
        self._problems: list[Problem] | None = None
        self._troubles: dict[str, str] = {}

    @property
    def timetable(self) -> Timetable:
        return Timetable.of(self.settings)

    def stop(self) -> None:
        """Takes no lock, so that a signal handler can call it."""
        self.stopping = True

    def check(self) -> None:
        """Raises if the daemon cannot start, after an alert that says so."""
        self._show_life()
        try:
            with open_database(self.home.queue):
                check(self.home, self.settings)
            self.timetable.slot_after(time.time())
        except BotError as error:
            self._reporter.alert(self.settings, [Problem("start", f"The daemon cannot start. {error}")])
            raise

    def tick(self) -> None:
        self._problems = None
        if self._step("settings", self._reload):
            self._step("attempt", self._attempt)
        self._step("health", self._examine)
        self._reporter.report(self.settings, self._problems, self._troubles)
        self._show_life()

    def _step(self, name: str, action: Callable[[], None]) -> bool:
        """Whether it went well. Whatever goes wrong is reported as a problem, and the daemon goes on."""
        try:
            action()
            self._troubles.pop(name, None)
        except (BotError, OSError) as error:
            self._troubles[name] = str(error)
        except Exception as error:
            text = f"The daemon keeps failing with {type(error).__name__}. This is a bug; its log has the traceback."
            if text not in self._troubles.values():
                log.exception("Unexpected error.")
            self._troubles[name] = text
        self._show_life()
        return name not in self._troubles

    def _show_life(self) -> None:
        self.last_step = time.monotonic()
        with suppress(OSError):
            os.utime(self.home.lock("daemon"), (time.time(), time.time()))

    def _reload(self) -> None:
        settings = load_settings(self.home.env, self._environment)
        Timetable.of(settings).slot_after(time.time())
        self.settings = settings

    def _attempt(self) -> None:
        if not (before := self._schedule_if_due()) or self.stopping or not (failure := self._post(self.home)):
            return
        with open_database(self.home.queue) as db:
            after = read_schedule(db)
            recorded = (after.last_slot, after.failures) != (before.last_slot, before.failures)
            if not recorded and (ready_posts(db, self.settings.approval) or after.check_is_due(time.time())):
                problem = f"The posting process failed. {failure}"
                record_failure(db, problem)
                change_schedule(db, lambda schedule: schedule.after_failure(self.timetable, time.time(), problem))

    def _schedule_if_due(self) -> Schedule | None:
        """None also while `bot post-now` is at work."""
        with suppress(Busy), lock(self.home, "send", if_busy="sending"), open_database(self.home.queue) as db:
            offset = time.time() - self._uptime()
            if abs(jump := offset - self._clock_offset) > CLOCK_JUMP_SECONDS:
                log.warning("The clock has jumped by %.0f seconds. The schedule moves with it.", jump)
                change_schedule(db, lambda schedule: schedule.after_clock_jump(jump))
            self._clock_offset = offset
            schedule, now = recover(db, self.timetable), time.time()
            has_post = schedule.is_due(self.timetable, now) and ready_posts(db, self.settings.approval)
            if has_post or schedule.check_is_due(now):
                return schedule
        return None

    def _examine(self) -> None:
        with open_database(self.home.queue) as db:
            health = check_health(db, self.home, self.settings, time.time())
        self._problems = health.problems
        self.refiller.tend(self.settings, health.counts[State.QUEUED])
        self._troubles.pop("refill", None)
        if self.refiller.problem:
            self._troubles["refill"] = self.refiller.problem
