"""One post: its editor, the closest real post, and its history. Also the form for a new one."""

import zlib

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from bot.errors import BotError
from bot.queue import review
from bot.queue.database import transaction
from bot.queue.history import events_of
from bot.queue.posts import Post, get_post, select_posts
from bot.queue.states import UNSENT, State
from bot.web.site import database, go_back, rules, settings, site, vet_post
from bot.web.views.queue import marked

POST = f"/posts/<int(max={2**62}):post_id>"

pages = Blueprint("post", __name__)


@pages.get(POST)
def show(post_id: int, typed: str | None = None, refusal: str | None = None) -> str:
    with database() as db:
        if not (found := select_posts(db, "WHERE id = :id", id=post_id)):
            abort(404, f"There is no post with id {post_id}.")
        post, events = found[0], events_of(db, post_id)
    objection = rules().objection(post) if post.state == State.QUEUED else None
    text = post.text if typed is None else typed
    return render_template(
        "post.html",
        post=post,
        pieces=marked(post, objection),
        objection=objection,
        events=events,
        editable=post.state in UNSENT,
        text=text,
        version=_version(post),
        refusal=refusal,
        comparison=site().reader.compare(text),
    )


@pages.post(POST)
def edit(post_id: int) -> ResponseReturnValue:
    typed = request.form["text"]
    site().reader.prepare()  # before the queue is locked
    try:
        with database() as db, transaction(db):
            before = get_post(db, post_id)
            if request.form.get("version") != _version(before):
                raise BotError("Its text was changed while you typed, and is shown above. Save again to replace it.")
            after = review.edit(db, post_id, typed, vet_post)
    except BotError as error:
        return show(post_id, typed, str(error)), 422
    site().changes.append([(before, after)])
    held = " It stays held until you approve it." * (after.state == State.HELD)
    return go_back(f"Saved #{after.number}.{held}", undo=True, focus=post_id)


@pages.get("/posts/new")
def compose() -> str:
    return render_template("new.html", text="", refusal=None, comparison=None)


@pages.post("/posts/new")
def add() -> ResponseReturnValue:
    typed = request.form["text"]
    site().reader.prepare()
    try:
        with database() as db, transaction(db):
            post = review.add(db, typed, settings().numbers, vet_post)
            if first := "first" in request.form:
                post = review.move_to_front(db, post.id)
    except BotError as error:
        return render_template("new.html", text=typed, refusal=str(error), comparison=site().reader.compare(typed)), 422
    site().changes.append([(None, post)])
    return go_back(f"Added #{post.number}{' at the front' * first}.", undo=True, focus=post.id)


def _version(post: Post) -> str:
    return str(zlib.crc32(post.text.encode()))
