"""When the next post is due. It is kept in the database, so a restart neither posts early nor skips."""

import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from sqlite_utils import Database

from bot.queue.database import transaction
from bot.timetable import DAY_SECONDS, Timetable

FIRST_RETRY_SECONDS = 60
LONGEST_RETRY_SECONDS = 900
CLOCK_JUMP_SECONDS = 60
TIMES = ("slot", "last_slot", "retry_at", "check_at", "owed_since", "written_at")


@dataclass(frozen=True)
class Schedule:
    slot: float | None  # the next one; None: at once
    last_slot: float | None
    timetable: str | None  # what `slot` was worked out with
    retry_at: float | None  # the destination is left alone until then
    check_at: float | None  # when to look for an uncertain post
    owed_since: float | None  # the first attempt to go wrong since the last post
    failures: int  # attempts in a row that sent nothing
    problem: str | None  # why the last attempt sent nothing
    urgent: bool  # that problem will not pass by itself
    halted: bool  # no more attempts until a person has cleared it
    paused: bool
    unverified: bool  # the queue may be an old copy, and the ledger cannot tell
    written_at: float

    def due_at(self, timetable: Timetable, now: float) -> float | None:
        """Never before now. None if it takes a person to go on."""
        if self.halted or self.paused:
            return None
        return timetable.open_from(max(timetable.due(self.slot) if self.slot else 0, self.retry_at or 0, now))

    def is_due(self, timetable: Timetable, now: float) -> bool:
        return self.due_at(timetable, now) == now

    def check_is_due(self, now: float) -> bool:
        return not (self.halted or self.paused) and max(self.check_at or now + 1, self.retry_at or 0) <= now

    def upcoming(self, timetable: Timetable, now: float, until: float) -> Iterator[float]:
        """The times of the next posts, if each goes well."""
        schedule = self
        while (due := schedule.due_at(timetable, now)) and due < until:
            yield due
            schedule, now = schedule.after_slot(timetable, due), due

    def following(self, timetable: Timetable, now: float) -> Schedule:
        """The same schedule after a change of settings, or after the clock was set back."""
        if now < self.written_at - CLOCK_JUMP_SECONDS:
            return self.after_clock_jump(now - self.written_at).following(timetable, now)
        if self.timetable == repr(timetable):
            return self
        last_slot = self.last_slot and min(self.last_slot, now)
        slot = last_slot and timetable.slot_after_post(last_slot)
        if timetable.cron:
            slot = max(slot or 0, timetable.slot_after(now))
        return replace(self, slot=slot, last_slot=last_slot, timetable=repr(timetable))

    def after_clock_jump(self, seconds: float) -> Schedule:
        moved = {name: getattr(self, name) and getattr(self, name) + seconds for name in TIMES}
        return replace(self, timetable=None, **moved)

    def after_slot(self, timetable: Timetable, now: float) -> Schedule:
        """A post that is a little late keeps its slot, so the times do not drift. Any other starts a new rhythm."""
        slot = now
        if self.slot and not timetable.cron and 0 <= now - timetable.due(self.slot) <= timetable.interval_seconds / 4:
            slot = self.slot
        return replace(self, last_slot=slot, slot=timetable.slot_after_post(slot), retry_at=None)

    def after_forgotten_post(self, sent_at: float) -> Schedule:
        """An old copy of the queue has learnt of a later post. `following` then finds the next slot."""
        return replace(self, last_slot=max(sent_at, self.last_slot or 0), timetable=None)

    def after_doubt(self, timetable: Timetable, now: float) -> Schedule:
        return replace(self, check_at=now + first_retry_seconds(timetable), owed_since=self.owed_since or now)

    def after_failure(
        self,
        timetable: Timetable,
        now: float,
        problem: str,
        *,
        wait_seconds: float = 0,
        urgent: bool = False,
        halt: bool = False,
    ) -> Schedule:
        backoff = min(FIRST_RETRY_SECONDS * 2 ** min(self.failures, 20), LONGEST_RETRY_SECONDS, timetable.pace_seconds)
        return replace(
            self,
            retry_at=now + max(backoff, min(wait_seconds, DAY_SECONDS)),
            owed_since=self.owed_since or now,
            failures=self.failures + 1,
            problem=problem,
            urgent=urgent or halt,
            halted=halt or self.halted,
        )

    def after_recovery(self) -> Schedule:
        """The destination works again, so a slot that is waiting for a retry is due at once."""
        return replace(self, retry_at=None, owed_since=None, failures=0, problem=None, urgent=False, halted=False)

    def after_resuming(self, timetable: Timetable, now: float) -> Schedule:
        slot = self.slot
        if slot and slot < now and self.paused:  # what fell in the pause is not overdue
            slot = timetable.slot_after(now) if timetable.cron else now
        return replace(self.after_recovery(), slot=slot, paused=False, unverified=False)


def first_retry_seconds(timetable: Timetable) -> float:
    return min(FIRST_RETRY_SECONDS, timetable.pace_seconds / 2)


def read_schedule(db: Database) -> Schedule:
    return Schedule(*db.execute(f"SELECT {', '.join(each.name for each in fields(Schedule))} FROM schedule").fetchone())


def change_schedule(db: Database, change: Callable[[Schedule], Schedule]) -> Schedule:
    """Reads and writes in one transaction, so that a `bot pause` in the middle of a post is kept."""
    with transaction(db):
        before = read_schedule(db)
        if (after := change(before)) != before:
            columns = asdict(after) | {"written_at": time.time()}
            db.conn.execute(f"UPDATE schedule SET {', '.join(f'{name} = :{name}' for name in columns)}", columns)
        return after


def set_schedule(db: Database, **columns: Any) -> None:
    change_schedule(db, lambda schedule: replace(schedule, **columns))
