"""When the next post is due. It is kept in the database, so a restart neither posts early nor skips."""

from dataclasses import asdict, dataclass, replace

from sqlite_utils import Database

FIRST_RETRY_SECONDS = 60


@dataclass(frozen=True)
class Schedule:
    last_slot: float | None
    next_due: float | None  # None: at once
    interval_seconds: float | None  # what next_due was worked out with
    failures: int  # attempts in a row that sent nothing
    problem: str | None  # why the last attempt sent nothing
    halted: bool  # no more attempts until a person has cleared the problem

    def is_due(self, now: float) -> bool:
        return not self.halted and (self.next_due is None or self.next_due <= now)

    def following(self, interval_seconds: float, now: float) -> Schedule:
        """The same schedule after a change of interval, or after the clock was set back."""
        if self.next_due is None:
            return self
        if interval_seconds == self.interval_seconds and self.next_due <= now + interval_seconds:
            return self
        last_slot = self.last_slot and min(self.last_slot, now)
        next_due = last_slot and last_slot + interval_seconds
        return replace(self, last_slot=last_slot, next_due=next_due, interval_seconds=interval_seconds)

    def after_slot(self, interval_seconds: float, now: float) -> Schedule:
        """A post that is a little late keeps its slot, so the times do not drift. Any other starts a new rhythm."""
        slot = now
        if self.next_due is not None and not self.failures and 0 <= now - self.next_due <= interval_seconds / 4:
            slot = self.next_due
        return Schedule(slot, slot + interval_seconds, interval_seconds, failures=0, problem=None, halted=False)

    def after_failure(self, interval_seconds: float, now: float, problem: str, *, halt: bool = False) -> Schedule:
        retry = now + min(FIRST_RETRY_SECONDS * 2 ** min(self.failures, 20), interval_seconds)
        next_due = max(retry, self.next_due or 0)  # a failed `post-now` must not bring the next slot forward
        return Schedule(self.last_slot, next_due, interval_seconds, self.failures + 1, problem, halt or self.halted)

    def after_recovery(self) -> Schedule:
        """The destination works again, so a slot that is waiting for a retry is due at once."""
        next_due = self.last_slot and self.interval_seconds and self.last_slot + self.interval_seconds
        return replace(self, next_due=next_due, failures=0, problem=None, halted=False)


def read_schedule(db: Database) -> Schedule:
    query = "SELECT last_slot, next_due, interval_seconds, failures, problem, halted FROM schedule"
    return Schedule(*db.execute(query).fetchone())


def write_schedule(db: Database, schedule: Schedule) -> None:
    db.table("schedule").update(1, asdict(schedule))
