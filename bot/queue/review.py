"""A person's changes to the queue."""

import unicodedata
from random import Random

from sqlite_utils import Database

from bot.errors import BotError
from bot.queue.database import transaction
from bot.queue.numbers import draw_numbers
from bot.queue.posts import PERSON, Draft, Post, append, get_post, list_posts, move
from bot.queue.states import UNSENT, State

MAX_CHARS = 60_000  # leaves room for the template within Facebook's 63,206


def add(db: Database, text: str, numbers: range) -> Post:
    with transaction(db):
        draft = Draft(_checked(db, text), PERSON)
        return get_post(db, append(db, [draft], draw_numbers(db, numbers, 1, Random()), by_person=True)[0])


def edit(db: Database, post_id: int, text: str) -> Post:
    """A held post stays held until it is approved."""
    with transaction(db):
        post = _post_in(db, post_id, UNSENT, "edited")
        reason = post.reason if post.state == State.HELD else "edited by a person"
        return move(db, post, State(post.state), reason, text=_checked(db, text, post.id), by_person=True)


def drop(db: Database, post_id: int) -> Post:
    return move(db, _post_in(db, post_id, UNSENT, "dropped"), State.DROPPED, "dropped by a person")


def approve(db: Database, post_id: int) -> Post:
    """A refused post gets another try."""
    post = _post_in(db, post_id, (*UNSENT, State.FAILED), "approved")
    return move(db, post, State.QUEUED, "approved by a person", by_person=True)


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
    for post in list_posts(db):
        if post.text == text and post.id != own_id and post.state not in {State.DROPPED, State.FAILED}:
            raise BotError(f"Post {post.id} ({post.state}) has the same text, and nothing is posted twice. Reword it.")
    return text
