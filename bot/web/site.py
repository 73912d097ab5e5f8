"""What the views share: the bot that they act on, and the few things that outlast a request."""

import re
from collections import deque
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from flask import current_app, g, redirect, request, session
from sqlite_utils import Database
from werkzeug import Response

from bot.delivery.choosing import Rules
from bot.home import Home
from bot.queue.database import open_database
from bot.queue.posts import Post
from bot.settings import Settings, load_settings
from bot.vetting import Reader, vet
from bot.web.jobs import Jobs

UNDO_DEPTH = 100
OWN_PATH = re.compile(r"/(?![/\\])[^\0-\x1f]*")

type Change = list[tuple[Post | None, Post]]
"""Each post before and after."""


@dataclass
class Site:
    home: Home
    environment: Mapping[str, str]
    reader: Reader
    measures: Mapping[str, tuple[str, str]]  # of `bot evaluate`: each field's title and format
    jobs: Jobs
    # In memory only: in the queue, an edited post's old text would be out of reach of `bot corpus forget`.
    changes: deque[Change] = field(default_factory=lambda: deque(maxlen=UNDO_DEPTH))


def site() -> Site:
    current: Site = current_app.extensions["site"]
    return current


def settings() -> Settings:
    """Read afresh for each request, as the daemon does for each tick."""
    if "settings" not in g:
        g.settings = load_settings(site().home.env, site().environment)
    current: Settings = g.settings
    return current


def rules() -> Rules:
    return Rules(site().home, settings(), site().reader.denied())


def vet_post(post: Post) -> None:
    vet(rules(), site().reader, post)


def database() -> AbstractContextManager[Database]:
    return open_database(site().home.queue)


def back_path(default: str = "/") -> str:
    """Where the form was, if that is one of our pages."""
    path = request.values.get("back", "")
    return path if OWN_PATH.fullmatch(path) else default


def go_back(notice: str = "", *, error: bool = False, undo: bool = False, focus: int | None = None) -> Response:
    """Ends a POST. The next page shows the notice, and puts the keyboard on the post with the id `focus`."""
    if notice:
        session["notice"] = {"text": notice, "error": error, "undo": undo, "focus": focus}
    return redirect(back_path(), 303)
