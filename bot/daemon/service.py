"""The daemon as a process: its lock, its signals and its watchdog. APScheduler only runs the tick."""

import faulthandler
import logging
import signal
import time
from collections.abc import Mapping
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler

from bot.daemon.systemd import notify
from bot.daemon.ticking import Ticker
from bot.health import HUNG_SECONDS
from bot.home import Home
from bot.locks import lock
from bot.settings import Settings

LONGEST_TICK_SECONDS = 5
WATCH_SECONDS = 0.25  # also how soon a stop is noticed

log = logging.getLogger(__name__)


def serve(home: Home, settings: Settings, environment: Mapping[str, str]) -> None:
    """Returns after SIGTERM or SIGINT, once a post in flight has finished."""
    with lock(home, "daemon", if_busy=f"A daemon is already running for {home.root}. One is enough."):
        faulthandler.enable()  # the watchdog's SIGABRT then shows where it hung
        ticker = Ticker(home, settings, environment)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: ticker.stop())
        ticker.check()
        logging.getLogger("apscheduler").setLevel(logging.ERROR)  # it warns of each tick that a post overlaps
        scheduler = BackgroundScheduler(timezone=UTC)
        job = scheduler.add_job(
            ticker.tick,
            "interval",
            seconds=min(LONGEST_TICK_SECONDS, ticker.timetable.pace_seconds / 20),
            next_run_time=datetime.now(UTC),
            misfire_grace_time=None,
        )
        log.info("Posting to %s %s.", settings.destination, settings.rhythm)
        notify("READY=1")
        scheduler.start()
        try:
            while not ticker.stopping:
                silent_seconds = time.monotonic() - ticker.last_step
                if silent_seconds < HUNG_SECONDS:
                    notify("WATCHDOG=1")
                if silent_seconds > 2 * LONGEST_TICK_SECONDS:  # APScheduler sleeps through a clock set back
                    job.modify(next_run_time=datetime.now(UTC))
                time.sleep(WATCH_SECONDS)
            notify("STOPPING=1")
        finally:
            scheduler.shutdown(wait=True)
            ticker.refiller.stop()
    log.info("Stopped.")
