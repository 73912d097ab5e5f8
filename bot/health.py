"""How the bot is doing, and what needs a person. `bot status`, the journal and the alerts all show this."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlite_utils import Database

from bot.delivery.choosing import EMPTY_QUEUE, NONE_APPROVED
from bot.delivery.settling import PATIENCE_SECONDS, age, describe_uncertain
from bot.destinations.base import ATTEMPT_SECONDS
from bot.files import read_state
from bot.home import Home
from bot.locks import is_held
from bot.queue.posts import count_ready, count_states, list_posts
from bot.queue.schedule import Schedule, read_schedule
from bot.queue.states import State
from bot.settings import Settings
from bot.timetable import DAY_SECONDS, Timetable

POST_SECONDS = ATTEMPT_SECONDS + 60  # the destination's own deadline comes first
HUNG_SECONDS = POST_SECONDS + 60
MISSED_SLOTS = 3
APPROVAL_WARNING_DAYS = 2


@dataclass(frozen=True)
class Problem:
    key: str  # the same for as long as it lasts, however the text changes
    text: str
    urgent: bool = True  # the bot cannot be expected to clear it, so it is worth an alert


@dataclass(frozen=True)
class Health:
    counts: dict[State, int]
    next_due: datetime | None  # None while paused or halted
    ready: int  # queued posts, less those that wait for approval
    days_left: float  # of those
    daemon_running: bool
    paused: bool
    problems: list[Problem]


def check_health(db: Database, home: Home, settings: Settings, now: float) -> Health:
    timetable, counts, running = Timetable.of(settings), count_states(db), is_held(home, "daemon")
    schedule = read_schedule(db).following(timetable, now)
    ready = count_ready(db, settings.approval)
    days_left = ready * timetable.mean_gap.total_seconds() / DAY_SECONDS
    problems = list(_post_problems(db, home, timetable, now))
    if schedule.halted:
        problems.append(Problem("posting", f"Posting has stopped. {schedule.problem} Then run `bot resume`."))
    elif schedule.problem:
        problems.append(Problem("posting", f"The last attempt sent nothing. {schedule.problem}", schedule.urgent))
    if not counts[State.QUEUED]:
        problems.append(Problem("empty", EMPTY_QUEUE))
    elif ready and not schedule.paused and (silence := _silence(schedule, timetable, now, running)):
        problems.append(Problem("silence", silence, urgent=not (schedule.urgent or schedule.halted)))
    if settings.approval and days_left < APPROVAL_WARNING_DAYS:
        few = f"The approved posts run out within {APPROVAL_WARNING_DAYS} days. Approve more in `bot web`."
        problems.append(Problem("approval", few if ready else NONE_APPROVED))
    due = schedule.due_at(timetable, now)
    return Health(
        counts=counts,
        next_due=datetime.fromtimestamp(due, UTC) if due else None,
        ready=ready,
        days_left=round(days_left, 1),
        daemon_running=running,
        paused=bool(schedule.paused),
        problems=problems,
    )


def daemon_problems(home: Home, now: float) -> list[Problem]:
    """What only a running daemon knows, as seen from another process."""
    if not is_held(home, "daemon"):
        return []
    problems = [Problem(key, text) for key, text in saved_troubles(home).items()]
    if (silent_seconds := now - home.lock("daemon").stat().st_mtime) > HUNG_SECONDS:
        problems.append(Problem("hung", f"The daemon has hung for {silent_seconds / 60:.0f} minutes. Restart it."))
    return problems


def saved_troubles(home: Home) -> dict[str, str]:
    return dict(read_state(home.state("daemon")).get("troubles", {}))


def _post_problems(db: Database, home: Home, timetable: Timetable, now: float) -> Iterator[Problem]:
    patience_seconds = min(PATIENCE_SECONDS, MISSED_SLOTS * timetable.pace_seconds)
    for post in list_posts(db, State.UNCERTAIN):
        yield Problem(f"uncertain {post.id}", describe_uncertain(post), urgent=age(post, now) >= patience_seconds)
    for post in list_posts(db, State.SENDING):
        if not is_held(home, "send") and post in list_posts(db, State.SENDING):
            text = f"The bot was stopped while sending post {post.id}. `bot run` or `bot post-now` will look for it."
            yield Problem(f"uncertain {post.id}", text, urgent=False)


def _silence(schedule: Schedule, timetable: Timetable, now: float, running: bool) -> str | None:
    overdue = schedule.slot and timetable.due(schedule.slot) + 2 * ATTEMPT_SECONDS
    if not running:
        late = overdue and overdue < now
        return "The next post is overdue. The daemon is not running: start `bot run`." if late else None
    if not (slot := schedule.owed_since or overdue):
        return None
    for _ in range(MISSED_SLOTS - 1):
        slot = timetable.slot_after(slot)
    if slot > now:
        return None
    return f"Nothing has been posted for {MISSED_SLOTS} slots. {schedule.problem or "Read the daemon's log."}"
