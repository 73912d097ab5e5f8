"""History: what went out, what was tried, and what only a person can settle."""

import time

from flask import Blueprint, render_template

from bot.queue.history import count_by_day, events_of, latest_failures
from bot.queue.posts import list_posts
from bot.queue.search import LATEST_TRIED, model_names, posts_with_ids
from bot.queue.states import State
from bot.timetable import DAY_SECONDS
from bot.web.charts import Axis
from bot.web.paging import asked_page, asked_search
from bot.web.site import database
from bot.web.wording import local

DAYS = 30
POSTS_ON_A_PAGE = 50
FAILURES_SHOWN = 20

pages = Blueprint("history", __name__)


@pages.get("/history")
def show() -> str:
    now, search = time.time(), asked_search()
    with database() as db:
        page = asked_page(search.ids(db, "tried_at IS NOT NULL", LATEST_TRIED), POSTS_ON_A_PAGE)
        days = count_by_day(db, local(now), DAYS)
        return render_template(
            "history.html",
            page=page,
            search=search,
            models=model_names(db),
            rows=[(post, events_of(db, post.id)) for post in posts_with_ids(db, page.ids)],
            uncertain=list_posts(db, State.UNCERTAIN, POSTS_ON_A_PAGE),
            failures=latest_failures(db, now - DAYS * DAY_SECONDS, FAILURES_SHOWN),
            days=days,
            axis=Axis.around([0, *(day.posted + day.failures for day in days)], 1),
        )
