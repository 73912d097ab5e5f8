"""The posts and the moves between their states. No row is deleted, and each move is recorded."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlite_utils import Database

from bot.errors import BotError
from bot.queue import ledger
from bot.queue.database import transaction
from bot.queue.states import MAYBE_OUT, MOVES, State

PERSON = "person"  # in place of a model's name
STRIKES_PER_TURN = 3


class Post(NamedTuple):
    id: int
    position: float
    number: int
    text: str
    speaker: str | None
    model: str
    state: str
    reason: str  # why it is in this state
    by_person: bool  # a person wrote, edited or approved it
    message: str | None  # exactly what was sent
    account: str | None  # where to
    key: int | None  # see `Connection`
    sent_at: float | None
    strikes: int  # attempts that it may have spoilt itself, since any post last went through
    overtaken: int  # times that a later post went through while it could not


class Listed(NamedTuple):
    """What `bot queue` shows of a post. A long list takes twice as long to read with every column."""

    id: int
    number: int
    text: str
    speaker: str | None
    model: str
    state: str
    reason: str


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    model: str
    hold: str | None = None  # why a person must read it first
    speaker: str | None = None  # whose line it is, for {speaker} in the template


def list_posts(db: Database, state: State | None = None, limit: int = -1) -> list[Post]:
    """In posting order."""
    return select_posts(db, f"{_in_posting_order(state)} LIMIT :n", state=state, n=limit)


def listing(db: Database, state: State | None) -> list[Listed]:
    """In posting order."""
    return _select(db, Listed, _in_posting_order(state), {"state": state})


def _in_posting_order(state: State | None) -> str:
    where = "WHERE state = :state" if state else ""
    return f"{where} ORDER BY position"


def turn_order(approval: bool) -> str:
    """The order in which queued posts go, in SQL. `approval` is the setting, here and below."""
    return f"{'by_person DESC, ' * approval}strikes / {STRIKES_PER_TURN}, position"


def ready_posts(db: Database, approval: bool, limit: int = 1, offset: int = 0) -> list[Post]:
    """The queued posts that wait for nothing but their turn."""
    clauses = f"WHERE {_ready(approval)} ORDER BY {turn_order(approval)} LIMIT :n OFFSET :offset"
    return select_posts(db, clauses, n=limit, offset=offset)


def count_ready(db: Database, approval: bool) -> int:
    return int(db.execute(f"SELECT count(*) FROM posts WHERE {_ready(approval)}").fetchone()[0])


def _ready(approval: bool) -> str:
    return "state = 'queued'" + " AND by_person = 1" * approval


def latest_sent(db: Database, account: str, limit: int, *states: State) -> list[Post]:
    """Newest first."""
    among = ", ".join(f"'{state}'" for state in states)
    clauses = f"WHERE account = :account AND +state IN ({among}) ORDER BY sent_at DESC LIMIT :n"  # +: not that index
    return select_posts(db, clauses, account=account, n=limit)


def get_post(db: Database, post_id: int) -> Post:
    if not (found := select_posts(db, "WHERE id = :id", id=post_id)):
        raise BotError(f"There is no post with id {post_id}. `bot queue list` shows the ids.")
    return found[0]


def select_posts(db: Database, clauses: str, **parameters: object) -> list[Post]:
    return _select(db, Post, clauses, parameters)


def _select[Row: (Post, Listed)](
    db: Database, kind: type[Row], clauses: str, parameters: dict[str, object]
) -> list[Row]:
    return list(map(kind._make, db.execute(f"SELECT {', '.join(kind._fields)} FROM posts {clauses}", parameters)))


def count_states(db: Database) -> dict[State, int]:
    counts = dict(db.execute("SELECT state, count(*) FROM posts GROUP BY state").fetchall())
    return {state: counts.get(state, 0) for state in State}


def append(db: Database, drafts: Sequence[Draft], numbers: Sequence[int], *, by_person: bool = False) -> range:
    """Add posts at the end of the queue, and return their ids."""
    with transaction(db):
        first = db.execute("SELECT coalesce(max(id), 0) + 1 FROM posts").fetchone()[0]
        db.conn.executemany(
            "INSERT INTO posts (id, position, number, text, speaker, model, state, reason, by_person)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (id_, id_, number, draft.text, draft.speaker, draft.model, state, draft.hold or "added", by_person)
                for id_, (draft, number) in enumerate(zip(drafts, numbers, strict=True), first)
                for state in [State.HELD if draft.hold else State.QUEUED]
            ),
        )
        db.execute(
            "INSERT INTO events (post_id, time, new_state, reason)"
            " SELECT id, ?, state, reason FROM posts WHERE id >= ?",
            [time.time(), first],
        )
    return range(first, first + len(drafts))


def move(db: Database, post: Post, state: State, reason: str, event: str = "", /, **columns: object) -> Post:
    """Change a post's state, and any other columns with it. Fails if the post has changed since it was read.

    The history records `event`, or else the reason.
    """
    with transaction(db):
        if get_post(db, post.id) != post:
            raise BotError(f"Post {post.id} has just been changed by something else. Look at it again.")
        if state not in MOVES.get(State(post.state), ()):
            raise BotError(f"Post {post.id} is {post.state}, so it cannot become {state}.")
        columns |= {"state": state, "reason": reason}
        if state in MAYBE_OUT and "sent_at" in columns:  # unlike sent_at, this stays if the attempt sends nothing
            columns["tried_at"] = columns["sent_at"]
        assignments = ", ".join(f"{column} = :{column}" for column in columns)
        db.conn.execute(f"UPDATE posts SET {assignments} WHERE id = :id", {**columns, "id": post.id})
        db.conn.execute(
            "INSERT INTO events (post_id, time, old_state, new_state, reason) VALUES (?, ?, ?, ?, ?)",
            [post.id, time.time(), post.state, state, event or reason],
        )
        moved = get_post(db, post.id)
        if {post.state, state} & MAYBE_OUT:
            ledger.record(db, moved._asdict())
        return moved
