"""Tops the queue up in one transaction, after all the slow work is done."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from sqlite_utils import Database

from bot.queue.database import transaction
from bot.queue.numbers import draw_numbers
from bot.queue.posts import Draft, Post, append, list_posts, move
from bot.queue.states import UNSENT, State

SIX_MONTHS = timedelta(days=182.5)
MAX_DEFAULT_COUNT = 10_000  # six months at a trial interval of 10s would be 1.6 million posts
MAX_HELD = 20  # as many as a person will read


@dataclass(frozen=True)
class Need:
    count: int
    room_to_hold: int
    generated_so_far: int  # where the mix's cycle left off
    taken: list[str]  # texts that must not come again


def default_count(interval: timedelta) -> int:
    return max(1, min(SIX_MONTHS // interval, MAX_DEFAULT_COUNT))


def find_need(db: Database, count: int, replace: bool) -> Need:
    posts = list_posts(db)
    staying = Counter(post.state for post in posts if not (replace and _replaceable(post)))
    generated = db.execute(
        "SELECT count(*) FROM events JOIN posts ON posts.id = post_id"
        " WHERE old_state IS NULL AND new_state = 'queued' AND model != 'person'"
    ).fetchone()[0]
    return Need(
        count=max(0, count - staying[State.QUEUED]),
        room_to_hold=max(0, MAX_HELD - staying[State.HELD]),
        generated_so_far=generated,
        taken=[post.text for post in posts],
    )


def store(db: Database, drafts: Sequence[Draft], numbers: range, replace: bool, rng: Random) -> int:
    """Returns how many posts were retired."""
    with transaction(db):
        retired = [post for post in list_posts(db) if _replaceable(post)] if replace else []
        for post in retired:
            move(db, post, State.DROPPED, "replaced by a refill")
        append(db, drafts, draw_numbers(db, numbers, len(drafts), rng))
    return len(retired)


def _replaceable(post: Post) -> bool:
    return post.state in UNSENT and not post.by_person
