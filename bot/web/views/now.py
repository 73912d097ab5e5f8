"""Now: how the bot is doing, and the controls for posting."""

import time

from flask import Blueprint, render_template, request, send_from_directory
from werkzeug import Response

from bot.children import Child
from bot.delivery.choosing import choose
from bot.errors import BotError
from bot.health import POST_SECONDS, check_health, daemon_problems
from bot.locks import is_held
from bot.queue.history import last_posted
from bot.queue.posts import count_ready
from bot.queue.schedule import read_schedule, set_schedule
from bot.web.jobs import Command
from bot.web.site import database, go_back, rules, settings, site

MOST_JUDGED = 100  # when no post fits, finding that out for all of them would stall the page

pages = Blueprint("now", __name__)


@pages.get("/")
def show() -> str:
    home, now = site().home, time.time()
    with database() as db:
        health = check_health(db, home, settings(), now)
        judged = zip(range(MOST_JUDGED), rules().judged(db), strict=False)
        return render_template(
            "now.html",
            health=health,
            problems=[*health.problems, *daemon_problems(home, now)],
            halted=read_schedule(db).halted,
            next_post=next((post for _, (post, objection) in judged if not objection), None),
            last_posts=last_posted(db),
            approved=count_ready(db, approval=True),
        )


@pages.get("/screenshots/<name>.png")
def screenshot(name: str) -> Response:
    return send_from_directory(site().home.screenshots, f"{name}.png")


@pages.post("/pause")
def pause() -> Response:
    with database() as db:
        set_schedule(db, paused=True)
    return go_back("Paused. Nothing goes out until you resume.")


@pages.post("/resume")
def resume() -> Response:
    _refuse_while_sending()
    failure = Child(site().home, "resume", timeout_seconds=POST_SECONDS).finish()
    return go_back(failure or "Resumed.", error=bool(failure))


@pages.post("/post-now")
def post_now() -> Response:
    _refuse_while_sending()
    with database() as db:
        if choose(db, rules(), set_aside=False).id != request.form.get("id", type=int):
            raise BotError("Another post is next by now, so nothing was sent. Read it, then try again.")
    site().jobs.start(Command(["post-now"], limit_seconds=POST_SECONDS))
    return go_back()


def _refuse_while_sending() -> None:
    if is_held(site().home, "send"):
        time.sleep(0.2)  # the daemon takes the lock for a moment at each tick
        if is_held(site().home, "send"):
            raise BotError("The bot is sending a post. Try again when it has finished.")
