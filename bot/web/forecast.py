"""When queued posts will go, if each goes well and each that waits for approval gets it."""

import math
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from sqlite_utils import Database

from bot.queue.schedule import read_schedule
from bot.timetable import Timetable

# Each time follows from the one before, so further ones are estimated from the mean gap.
EXACT_SLOTS = 700
EXACT_CRON_SLOTS = 200
LATEST = 2e11  # short of the year 9999, where dates end


@dataclass(frozen=True)
class Slot:
    time: float
    exact: bool


def forecast(
    db: Database, timetable: Timetable, now: float, in_turn: Sequence[int], wanted: Sequence[int], unfit: set[int]
) -> dict[int, Slot]:
    """By id. The `unfit` among the wanted posts take no slot. A paused bot is taken to resume now."""
    schedule = read_schedule(db).following(timetable, now)
    if schedule.paused or schedule.halted:
        schedule = schedule.after_resuming(timetable, now)
    among = set(wanted)
    places = {post_id: place for place, post_id in enumerate(in_turn) if post_id in among}
    skipped = sorted(place for post_id, place in places.items() if post_id in unfit)
    turns = {post_id: place - bisect(skipped, place) for post_id, place in places.items() if post_id not in unfit}
    limit = EXACT_CRON_SLOTS if timetable.cron else EXACT_SLOTS
    needed = 1 + max((turn for turn in turns.values() if turn < limit), default=0)
    times = list(islice(schedule.upcoming(timetable, now, math.inf), needed))
    gap_seconds = timetable.mean_gap.total_seconds()
    return {
        post_id: Slot(times[turn], True) if turn < limit else Slot(min(times[0] + turn * gap_seconds, LATEST), False)
        for post_id, turn in turns.items()
    }
