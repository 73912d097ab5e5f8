"""Queue: the posts that have not gone out, by day and time."""

import time
from dataclasses import dataclass
from datetime import timedelta

from flask import Blueprint, abort, render_template, request

from bot.queue.posts import Post, count_ready, count_states, turn_order
from bot.queue.schedule import read_schedule
from bot.queue.search import Search, model_names, posts_with_ids
from bot.queue.states import State
from bot.timetable import Timetable
from bot.vetting import Marked
from bot.web import wording
from bot.web.forecast import Slot, forecast
from bot.web.paging import asked_page, asked_search
from bot.web.site import database, rules, settings, site

FEWEST_ON_A_PAGE, MOST_ON_A_PAGE = 20, 200
COMING = "state = 'queued'"
LISTS = {
    "coming": COMING,
    "unapproved": f"{COMING} AND by_person = 0",
    "approved": f"{COMING} AND by_person = 1",
    "held": "state = 'held'",
    "refused": "state = 'failed'",
    "dropped": "state = 'dropped'",
}

pages = Blueprint("queue", __name__)


@dataclass(frozen=True)
class Row:
    post: Post
    pieces: Marked
    objection: str | None
    slot: Slot | None
    heading: str


@pages.get("/queue")
def show() -> str:
    shown, search, timetable = request.args.get("show", "coming"), asked_search(), Timetable.of(settings())
    if shown not in LISTS:
        abort(404, f"The queue has no such list. Its lists are: {', '.join(LISTS)}.")
    is_queued, order = LISTS[shown].startswith(COMING), turn_order(settings().approval)
    week = min(max(timedelta(weeks=1) // timetable.mean_gap, FEWEST_ON_A_PAGE), MOST_ON_A_PAGE)
    with database() as db:
        ids = search.ids(db, LISTS[shown], order if is_queued else "position")
        page = asked_page(ids, week)
        posts, judge = posts_with_ids(db, page.ids), rules()
        objections = {post.id: why for post in posts if is_queued and (why := judge.objection(post))}
        slots = {}
        if is_queued and posts:
            in_turn = ids if (shown, search) == ("coming", Search()) else Search().ids(db, COMING, order)
            slots = forecast(db, timetable, time.time(), in_turn, page.ids, set(objections))
        states, approved = count_states(db), count_ready(db, approval=True)
        queued, schedule, models = states[State.QUEUED], read_schedule(db), model_names(db)
    sizes = (queued, queued - approved, approved, states[State.HELD], states[State.FAILED], states[State.DROPPED])
    rows: list[Row] = []
    for post in posts:
        slot, objection = slots.get(post.id), objections.get(post.id)
        heading = _heading(slot) if slot else rows[-1].heading if rows else "Not going out" * is_queued
        rows.append(Row(post, marked(post, objection), objection, slot, heading))
    return render_template(
        "queue.html",
        rows=rows,
        page=page,
        shown=shown,
        search=search,
        models=models,
        counts=dict(zip(LISTS, sizes, strict=True)),
        stopped=is_queued and (schedule.paused or schedule.halted),
    )


def marked(post: Post, objection: str | None) -> Marked:
    """Its message, with the words marked for which it is held. A filter's reason is "NAME: WORDS"."""
    text, reason = wording.message(post), objection or (post.reason if post.state == State.HELD else "")
    name, _, words = reason.partition(": ")
    return site().reader.mark(text, words) if words and "keeps failing" not in name else [(text, False)]


def _heading(slot: Slot) -> str:
    day = wording.day(wording.local(slot.time).date())
    return day if slot.exact else f"Around {day}"
