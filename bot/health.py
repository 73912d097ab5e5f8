"""How the bot is doing, and what needs a person."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlite_utils import Database

from bot.delivery import EMPTY_QUEUE, describe_uncertain
from bot.destinations.base import ATTEMPT_SECONDS
from bot.home import Home
from bot.locks import is_held
from bot.queue.posts import count_states, list_posts
from bot.queue.schedule import read_schedule
from bot.queue.states import State
from bot.settings import Settings


@dataclass(frozen=True)
class Health:
    counts: dict[State, int]
    next_due: datetime | None  # None while halted
    days_left: float
    daemon_running: bool
    problems: list[str]


def check_health(db: Database, home: Home, settings: Settings, now: float) -> Health:
    counts, schedule, running = count_states(db), read_schedule(db), is_held(home, "daemon")
    problems = [describe_uncertain(post) for post in list_posts(db, State.UNCERTAIN)]
    if counts[State.SENDING] and not is_held(home, "send") and list_posts(db, State.SENDING):
        problems.append("The bot was stopped while sending a post. `bot run` or `bot post-now` will look for it.")
    if schedule.halted:
        problems.append(f"Posting has stopped. {schedule.problem} It goes on once `bot post-now --dry-run` passes.")
    elif schedule.problem:
        problems.append(f"The last attempt sent nothing. {schedule.problem}")
    elif counts[State.QUEUED] and schedule.next_due and now - schedule.next_due > 2 * ATTEMPT_SECONDS:
        advice = "Read the daemon's log." if running else "The daemon is not running: start `bot run`."
        problems.append(f"The next post is overdue. {advice}")
    if not counts[State.QUEUED]:
        problems.append(EMPTY_QUEUE)
    return Health(
        counts=counts,
        next_due=None if schedule.halted else datetime.fromtimestamp(schedule.next_due or now, UTC),
        days_left=round(counts[State.QUEUED] * settings.interval.total_seconds() / 86400, 1),
        daemon_running=running,
        problems=problems,
    )
