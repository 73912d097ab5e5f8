"""Puts the page together, and turns failures into words."""

from flask import Flask, g, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException, SecurityError

from bot.errors import BotError
from bot.queue.posts import PERSON
from bot.web import wording
from bot.web.guard import guard
from bot.web.site import Site, back_path, go_back, settings
from bot.web.views import changes, history, models, now, playground, post, queue


def create_app(site: Site, key: str) -> Flask:
    app = Flask(__name__)
    app.extensions["site"] = site
    guard(app, site.home, key)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters |= wording.FILTERS
    app.jinja_env.globals |= {"site": site, "settings": settings, "back_path": back_path, "PERSON": PERSON}

    @app.before_request
    def note_jobs() -> None:
        """A job may end while a page is being made, which must then still ask to be loaded again."""
        g.running = site.jobs.running()

    for view in (now, queue, post, changes, history, models, playground):
        app.register_blueprint(view.pages)
    app.register_error_handler(BotError, _refuse)
    app.register_error_handler(OSError, _refuse_for_disk)
    app.register_error_handler(HTTPException, _explain)
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)  # or the first visit to each page would wait for the compiler
    return app


def _refuse(error: BotError) -> ResponseReturnValue:
    if request.method == "POST":
        return go_back(str(error), error=True)
    return render_template("error.html", title="The bot needs you", text=str(error)), 503


def _refuse_for_disk(error: OSError) -> ResponseReturnValue:
    return _refuse(BotError(f"{error}. Check the path, its permissions and the free disk space."))


def _explain(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, SecurityError):
        return "This page answers only at 127.0.0.1 and localhost.", 400, {"Content-Type": "text/plain"}
    bug = "This is a bug. What `bot web` printed has the traceback."
    text = bug if error.code == 500 else error.description
    return render_template("error.html", title=error.name.capitalize(), text=text), error.code or 500
