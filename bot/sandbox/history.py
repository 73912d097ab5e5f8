"""A second practice Page, with years of invented posts to scrape."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random
from typing import Literal

from flask import Blueprint, Response, abort, jsonify, render_template, request

type Kind = Literal["post", "photo", "shared", "for friends"]

NOT_POSTS: tuple[Kind, ...] = ("photo", "shared", "for friends")
POSTS = 5000
BATCH = 10
PINNED = 3
STALLS = {97: 3.0, 23: 0.4}  # each so-manyth batch takes this many seconds

WHO = ("I", "My flatmate", "The night porter", "Someone in row C", "Our whole lab", "A goose")
DID = ("borrowed", "apologised to", "hid behind", "wrote a sonnet about", "lost", "still thinks about")
WHAT = ("the fire door", "a <b>bold</b> tag", "fish & chips", "the crème brûlée", "the “See more” button", "図書館")
ENDS = (".", "!", " 😂", " 👩🏽‍🔬", "…", " #finals", ". You're Temporarily Blocked, it said.")


@dataclass(frozen=True)
class Entry:
    id: int
    text: str
    time: str
    kind: Kind = "post"
    pinned: bool = False
    comment: str | None = None


@cache
def invent(count: int = POSTS) -> tuple[Entry, ...]:
    """`count` posts among entries that a scraper should skip: the pinned first, then all from the newest down."""
    rng, start = Random(0), datetime(2021, 1, 1, tzinfo=UTC)

    def sentence() -> str:
        return f"{rng.choice(WHO)} {rng.choice(DID)} {rng.choice(WHAT)} on day {rng.randrange(10**6)}{rng.choice(ENDS)}"

    entries: list[Entry] = []
    for number in range(1, count + 1):
        sentences = 80 if number % 100 == 7 else rng.choice([1, 1, 1, 2, 2, 3, 10])
        body = "".join(rng.choice([" ", " ", "\n", "\n\n"]) + sentence() for _ in range(sentences)).lstrip()
        when = (start + timedelta(hours=9 * number)).isoformat()
        comment = f"#{number} is so me. {sentence()}" if number % 5 == 0 else None
        entries.append(Entry(len(entries), f"#{number} {body}", when, comment=comment))
        if number % 20 == 1:
            kind = NOT_POSTS[number // 20 % len(NOT_POSTS)]
            entries.append(Entry(len(entries), "" if kind == "photo" else f"#{number} {sentence()}", when, kind))
    pinned = [replace(entry, pinned=True) for entry in entries if entry.kind == "post"][:PINNED]
    return (*pinned, *reversed(entries))


def history_page(given: Sequence[Entry] | None) -> Blueprint:
    pages = Blueprint("history", __name__, url_prefix="/history")

    def entries() -> Sequence[Entry]:
        return invent() if given is None else given

    @pages.get("")
    def page() -> str:
        return render_template("history.html", only=None)

    @pages.get("/posts/<int:id_>")
    def permalink(id_: int) -> str:
        entry = next((entry for entry in entries() if entry.id == id_), None) or abort(404)
        return render_template("history.html", only=asdict(entry))

    @pages.get("/feed.json")
    def feed() -> Response:
        batch = max(0, request.args.get("batch", 0, type=int))
        time.sleep(next((seconds for every, seconds in STALLS.items() if batch % every == every - 1), 0))
        return jsonify([asdict(entry) for entry in entries()[batch * BATCH : (batch + 1) * BATCH]])

    return pages
