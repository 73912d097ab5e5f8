"""When the settings allow a post. Times are Unix seconds; only quiet hours, weekdays and cron know a time zone."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import lru_cache
from random import Random
from typing import Self
from zoneinfo import ZoneInfo

lazy from cronsim import CronSim

from bot.errors import SettingsError
from bot.settings import Settings

DAY_SECONDS = 86400
CRON_CLEARANCE_SECONDS = 1800
SEARCH_STEPS = 1000


@dataclass(frozen=True)
class Timetable:
    interval_seconds: float
    cron: str | None
    jitter_seconds: float
    quiet_hours: tuple[time, time] | None
    weekdays: tuple[int, ...]  # 0 is Monday
    zone: ZoneInfo

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(
            settings.interval.total_seconds(),
            settings.cron,
            settings.jitter.total_seconds() if settings.jitter else 0,
            settings.quiet_hours,
            settings.weekdays,
            settings.timezone,
        )

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, self.zone)

    def open_from(self, moment: float) -> float:
        """The first time, from this one on, that is on an allowed day and outside the quiet hours."""
        while True:
            local = self.local(moment)
            if local.weekday() not in self.weekdays:
                until = time()
            elif self.quiet_hours and _between(local.time(), *self.quiet_hours):
                until = self.quiet_hours[1]
            else:
                return moment
            day = local.date() + timedelta(days=until <= local.time())
            # In the night when clocks go back, a time comes twice.
            both = (datetime.combine(day, until.replace(fold=fold), self.zone).timestamp() for fold in (0, 1))
            moment = next(end for end in both if end > moment)

    def slot_after(self, moment: float) -> float:
        if not self.cron:
            return self.open_from(moment + self.interval_seconds)
        for _ in range(SEARCH_STEPS):
            fire = next((at for each in CronSim(self.cron, self.local(moment)) if (at := each.timestamp()) > moment), 0)
            if not fire:
                break
            if (opening := self.open_from(fire)) == fire:
                return fire
            moment = opening - 1
        raise SettingsError("BOT_CRON names no time that BOT_QUIET_HOURS and BOT_WEEKDAYS allow. Change one of them.")

    def slot_after_post(self, posted: float) -> float:
        """The next slot that is not close behind a post made at this time."""
        slot = self.slot_after(posted)
        if self.cron:
            gap = slot - next(CronSim(self.cron, self.local(slot), reverse=True)).timestamp()
            if slot - posted < min((gap - min(self.jitter_seconds, gap / 2)) / 2, CRON_CLEARANCE_SECONDS):
                return self.slot_after(slot)
        return slot

    def due(self, slot: float) -> float:
        """The slot with its jitter, which the slot itself seeds: a restart does not draw again, and nothing drifts."""
        if not self.jitter_seconds:
            return slot
        due = slot + Random(slot).random() * min(self.jitter_seconds, (self.slot_after(slot) - slot) / 2)
        return due if self.open_from(due) == due else slot

    @property
    def mean_gap(self) -> timedelta:
        """The time between posts, quiet hours and days included."""
        return timedelta(seconds=_mean_gap_seconds(self))

    @property
    def pace_seconds(self) -> float:
        """The scale for retries and ticks."""
        return self.mean_gap.total_seconds() if self.cron else self.interval_seconds


@lru_cache(maxsize=4)
def _mean_gap_seconds(timetable: Timetable) -> float:
    """Over the same four weeks each time, or a thousand slots if those come first."""
    first = slot = timetable.slot_after(20_000 * DAY_SECONDS)
    count = 0
    while count < SEARCH_STEPS and slot < first + 28 * DAY_SECONDS:
        slot, count = timetable.slot_after(slot), count + 1
    return (slot - first) / count


def _between(moment: time, start: time, end: time) -> bool:
    return start <= moment < end if start < end else not end <= moment < start
