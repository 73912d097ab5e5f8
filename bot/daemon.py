"""`bot run`. APScheduler only asks "is anything due?" every few seconds; the answer is in the database."""

import faulthandler
import logging
import signal
import subprocess
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from threading import Event

from apscheduler.schedulers.background import BackgroundScheduler

from bot.children import run_bot
from bot.delivery import recover
from bot.destinations import check
from bot.destinations.base import ATTEMPT_SECONDS
from bot.errors import BotError
from bot.health import check_health
from bot.home import Home
from bot.locks import Busy, lock
from bot.queue.database import open_database
from bot.queue.schedule import read_schedule, write_schedule
from bot.queue.states import State
from bot.settings import Settings
from bot.systemd import notify

LONGEST_TICK_SECONDS = 5
POST_SECONDS = ATTEMPT_SECONDS + 60  # the destination's own deadline comes first

log = logging.getLogger(__name__)


@dataclass
class Daemon:
    home: Home
    settings: Settings
    stopping: Event = field(default_factory=Event)
    last_tick: float = field(default_factory=time.monotonic)
    problems: list[str] = field(default_factory=list)

    def run(self) -> None:
        """Returns after SIGTERM or SIGINT, once a post in flight has finished."""
        with open_database(self.home.queue):
            check(self.home, self.settings)
        with lock(self.home, "daemon", if_busy=f"A daemon is already running for {self.home.root}. One is enough."):
            faulthandler.enable()  # the watchdog's SIGABRT then shows where it hung
            for number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(number, lambda *_: self.stopping.set())
            logging.getLogger("apscheduler").setLevel(logging.ERROR)  # it warns of each tick that a post overlaps
            scheduler = BackgroundScheduler(timezone=UTC)
            job = scheduler.add_job(
                self.tick,
                "interval",
                seconds=min(LONGEST_TICK_SECONDS, self.settings.interval.total_seconds() / 20),
                next_run_time=datetime.now(UTC),
                misfire_grace_time=None,
            )
            log.info("Posting to %s every %s.", self.settings.destination, self.settings.interval)
            scheduler.start()
            try:
                notify("READY=1")
                while not self.stopping.wait(1):
                    silent_seconds = time.monotonic() - self.last_tick
                    if silent_seconds < POST_SECONDS + 60:
                        notify("WATCHDOG=1")
                    if silent_seconds > 2 * LONGEST_TICK_SECONDS:  # APScheduler sleeps through a clock set back
                        job.modify(next_run_time=datetime.now(UTC))
                notify("STOPPING=1")
            finally:
                scheduler.shutdown(wait=True)
        log.info("Stopped.")

    def tick(self) -> None:
        try:
            if self._is_due() and not self.stopping.is_set():
                self._post()
        except Busy:
            pass  # `bot post-now` is at work
        except (BotError, OSError) as error:
            self._report([str(error)])
        self.last_tick = time.monotonic()

    def _is_due(self) -> bool:
        with open_database(self.home.queue) as db, lock(self.home, "send", if_busy="sending"):
            recover(db)
            now, stored = time.time(), read_schedule(db)
            schedule = stored.following(self.settings.interval.total_seconds(), now)
            if schedule != stored:
                write_schedule(db, schedule)
            health = check_health(db, self.home, self.settings, now)
        self._report(health.problems)
        return schedule.is_due(now) and health.counts[State.QUEUED] > 0

    def _post(self) -> None:
        try:
            exit_code = run_bot(self.home, "post-now", "--if-due", timeout_seconds=POST_SECONDS)
            outcome = f"ended with code {exit_code}" if exit_code else None
        except subprocess.TimeoutExpired:
            outcome = f"was killed after {POST_SECONDS} s"
        if outcome:
            with open_database(self.home.queue) as db, lock(self.home, "send", if_busy="sending"):
                now, schedule = time.time(), read_schedule(db)
                if schedule.is_due(now):  # it could not record its own failure
                    problem = f"The posting process {outcome}. Read the daemon's log, or try `bot post-now --dry-run`."
                    write_schedule(db, schedule.after_failure(self.settings.interval.total_seconds(), now, problem))

    def _report(self, problems: list[str]) -> None:
        """Each problem is logged when it appears, not at every tick."""
        if problems == self.problems:
            return
        for problem in problems:
            if problem not in self.problems:
                log.error(problem)
        if not problems:
            log.info("No problems are left.")
        notify(f"STATUS={' '.join(' '.join(problems).split()) or 'Running'}")
        self.problems = problems
