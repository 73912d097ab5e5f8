"""The changes that take one click. Like the commands, each changes all its posts or none."""

import re
from collections.abc import Callable
from functools import partial

from flask import Blueprint, request
from sqlite_utils import Database
from werkzeug import Response

from bot.errors import BotError
from bot.queue import review
from bot.queue.database import transaction
from bot.queue.posts import Post, get_post
from bot.vetting import refuse_copy
from bot.web.site import Change, database, go_back, site
from bot.web.wording import counted

ACTIONS: dict[str, tuple[Callable[[Database, int], Post], str]] = {
    "approve": (review.approve, "Approved {}."),
    "drop": (review.drop, "Dropped {}."),
    "front": (review.move_to_front, "Moved {} to the front."),
    "posted": (partial(review.resolve, posted=True), "Marked {} as published."),
    "unposted": (partial(review.resolve, posted=False), "Put {} back in the queue."),
}
FINAL = {"posted", "unposted"}

pages = Blueprint("changes", __name__)


@pages.post(f"/change/<any({', '.join(ACTIONS)}):name>")
def change(name: str) -> Response:
    """A button on one post names it in the address. Otherwise the ticked posts are meant."""
    action, notice = ACTIONS[name]
    given = request.args.getlist("id") or request.form.getlist("id")
    if not given or not all(re.fullmatch(r"[0-9]{1,18}", each) for each in given):
        raise BotError("No post is selected. Tick some, then try again.")
    ids = list(dict.fromkeys(map(int, given)))
    with database() as db, transaction(db):
        # From the last, so that posts moved to the front keep their order.
        made: Change = [(get_post(db, post_id), action(db, post_id)) for post_id in reversed(ids)]
    if name not in FINAL:
        site().changes.append(made)
    return go_back(notice.format(_named([post for _, post in made])), undo=name not in FINAL)


@pages.post("/undo")
def undo() -> Response:
    """A change that can no longer be undone is forgotten, so that it does not block those before it."""
    try:
        made = site().changes.pop()
    except IndexError:
        raise BotError("There is nothing to undo.") from None
    vet = partial(refuse_copy, site().reader)  # an old text may have been forgotten since
    with database() as db, transaction(db):
        posts = [review.undo(db, before, after, vet) for before, after in reversed(made)]
    return go_back(f"Undid the change to {_named(posts)}.", undo=bool(site().changes), focus=posts[0].id)


def _named(posts: list[Post]) -> str:
    return f"#{posts[0].number}" if len(posts) == 1 else counted(len(posts), "post")
