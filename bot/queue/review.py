"""A person's changes to the queue."""

import unicodedata
from collections.abc import Callable
from random import Random

from sqlite_utils import Database

from bot.errors import BotError
from bot.queue.database import transaction
from bot.queue.numbers import draw_numbers
from bot.queue.posts import PERSON, Draft, Post, append, get_post, move, select_posts
from bot.queue.states import UNSENT, State

MAX_CHARS = 60_000  # leaves room for the template within Facebook's 63,206
FRONT_STEP = 2**-20  # of a position: a post that is moved up stays behind those that have gone

type Vet = Callable[[Post], None]
"""Raises `BotError` if the post must not have this text."""


def add(
    db: Database,
    text: str,
    numbers: range,
    vet: Vet = lambda _: None,
    model: str = PERSON,
    speaker: str | None = None,
    hold: str | None = None,
) -> Post:
    """`model` is for a post that a person picked rather than wrote."""
    with transaction(db):
        draft = Draft(_checked(db, text), model, hold, speaker)
        post = get_post(db, append(db, [draft], draw_numbers(db, numbers, 1, Random()), by_person=True)[0])
        vet(post)
        return post


def edit(db: Database, post_id: int, text: str, vet: Vet = lambda _: None) -> Post:
    """A held post stays held until it is approved."""
    with transaction(db):
        post = _post_in(db, post_id, UNSENT, "edited")
        reason = post.reason if post.state == State.HELD else "edited by a person"
        text = _checked(db, text, post.id)
        vet(post._replace(text=text))
        return move(db, post, State(post.state), reason, "edited by a person", text=text, by_person=True)


def drop(db: Database, post_id: int) -> Post:
    return move(db, _post_in(db, post_id, UNSENT, "dropped"), State.DROPPED, "dropped by a person")


def approve(db: Database, post_id: int) -> Post:
    """A refused post gets another try."""
    post = _post_in(db, post_id, (*UNSENT, State.FAILED), "approved")
    return move(db, post, State.QUEUED, "approved by a person", by_person=True)


def move_to_front(db: Database, post_id: int) -> Post:
    """It counts as approved, or it might not go next."""
    with transaction(db):
        post = _post_in(db, post_id, (State.QUEUED,), "moved")
        (first,) = db.execute("SELECT min(position) FROM posts WHERE state = 'queued'").fetchone()
        reason = "moved to the front by a person"
        return move(db, post, State.QUEUED, reason, position=first - FRONT_STEP, by_person=True, strikes=0)


def undo(db: Database, before: Post | None, after: Post, vet: Vet) -> Post:
    """Takes back one of the changes above, unless the post has changed again. `before` is None for an added post."""
    with transaction(db):
        if (post := get_post(db, after.id)) != after:
            raise BotError(f"Post {post.id} has changed since, and is now {post.state}. It is too late to undo.")
        if not before:
            return drop(db, post.id)
        if before.text != post.text or post.state == State.DROPPED:
            _refuse_repeat(db, before.text, post.id)
        if before.text != post.text:
            vet(before)
        columns = {name: getattr(before, name) for name in ("text", "position", "by_person", "strikes")}
        return move(db, post, State(before.state), before.reason, "undone by a person", **columns)


def resolve(db: Database, post_id: int, posted: bool) -> Post:
    post = _post_in(db, post_id, (State.UNCERTAIN,), "resolved")
    if posted:
        return move(db, post, State.POSTED, "a person saw it published")
    return move(db, post, State.QUEUED, "a person says it was not published", account=None)


def _post_in(db: Database, post_id: int, states: tuple[State, ...], action: str) -> Post:
    post = get_post(db, post_id)
    if post.state not in states:
        raise BotError(f"Post {post.id} is {post.state}. Only a post that is {' or '.join(states)} can be {action}.")
    return post


def _checked(db: Database, text: str, own_id: int | None = None) -> str:
    text = unicodedata.normalize("NFC", "\n".join(text.splitlines())).strip()
    if not 0 < len(text) <= MAX_CHARS:
        raise BotError(f"The text has {len(text):,} characters. Give one of 1 to {MAX_CHARS:,}.")
    if any(unicodedata.category(character) in {"Cc", "Cs"} for character in set(text) - {"\n", "\t"}):
        raise BotError("The text holds a control character, or bytes that are not UTF-8. Type it again without them.")
    _refuse_repeat(db, text, own_id)
    return text


def _refuse_repeat(db: Database, text: str, own_id: int | None) -> None:
    clauses = "WHERE text = :text AND id IS NOT :id AND state NOT IN ('dropped', 'failed') LIMIT 1"
    for post in select_posts(db, clauses, text=text, id=own_id):
        raise BotError(f"Post {post.id} ({post.state}) has the same text, and nothing is posted twice. Reword it.")
