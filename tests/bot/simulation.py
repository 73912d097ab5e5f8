"""The daemon's own logic on a simulated clock. Only the child process and the wait between ticks are replaced."""

import time
from contextlib import suppress
from unittest.mock import patch

from bot.daemon.ticking import Ticker
from bot.delivery.choosing import Rules
from bot.delivery.sending import post_next
from bot.errors import BotError
from bot.locks import lock
from bot.queue.schedule import read_schedule

START = 1_799_020_800  # Monday 2027-01-04, 00:00 UTC
HOUR = 3600
RESTART_SECONDS = 30


class Crash(BaseException):
    """Passes every handler, as a kill would."""


class Simulation:
    def __init__(self, bot, stack):
        self.bot, self.now, self.elapsed, self.alerts = bot, START, 0, []
        stack.enter_context(patch.object(time, "time", lambda: self.now))
        stack.enter_context(patch("bot.daemon.reporting.send_alert", lambda _, *alert: self.alerts.append(alert)))
        stack.enter_context(lock(bot.home, "daemon"))
        bot.configure(BOT_ALERT_URL="json://127.0.0.1/")
        self.restart()

    def restart(self):
        self.ticker = Ticker(self.bot.home, self.bot.settings, {}, self._post, lambda: self.elapsed)

    def post_now(self, **options):
        return post_next(Rules(self.bot.home, self.bot.settings, lambda _: None), **options)

    def _post(self, _):
        try:
            self.post_now(only_if_due=True)
        except BotError as error:
            return str(error)
        return None

    def tick(self):
        with suppress(Crash):
            self.ticker.tick()
            return
        self.sleep(RESTART_SECONDS)
        self.restart()
        self.tick()

    def step(self, most_seconds=HOUR):
        """A tick, then a sleep until the schedule has something to do."""
        self.tick()
        with self.bot.database() as db:
            schedule = read_schedule(db)
        moments = schedule.due_at(self.ticker.timetable, self.now), schedule.check_at, schedule.retry_at
        self.sleep(min([most_seconds, *(max(at - self.now, 1) for at in moments if at and at > self.now)]))

    def run(self, seconds):
        end = self.elapsed + seconds
        while self.elapsed < end:
            self.step(min(HOUR, end - self.elapsed))

    def sleep(self, seconds):
        self.now += seconds
        self.elapsed += seconds
