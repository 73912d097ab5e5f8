"""The playground. Its posts come from `bot sample`, filters and all, and stay here: a form only says which one."""

from flask import Blueprint, request
from werkzeug import Response

from bot.errors import BotError
from bot.queue import review
from bot.queue.posts import list_posts
from bot.web.jobs import Command
from bot.web.site import database, go_back, settings, site, vet_post
from bot.web.views.models import asked_model, asked_number

SAMPLES = 6
MOST_PREFIX_CHARS = 500

pages = Blueprint("playground", __name__)


@pages.post("/playground")
def write() -> Response:
    temperature, prefix = asked_number("temperature", "The temperature", 0, 10), request.form.get("prefix", "")
    if len(prefix) > MOST_PREFIX_CHARS or not prefix.isprintable():
        raise BotError(f"The opening words must be up to {MOST_PREFIX_CHARS} printable characters. Type them again.")
    options = [f"--model={name}" for name in asked_model()]
    options += [] if temperature is None else [f"--temperature={temperature}"]
    arguments = ["sample", "--json", "-n", str(SAMPLES), f"--prefix={prefix}", *options]
    site().jobs.start(Command(arguments, request.form.to_dict(), list))
    return go_back()


@pages.post("/playground/<job_id>/<int:index>")
def pick(job_id: str, index: int) -> Response:
    job, reader = site().jobs.get("sample"), site().reader
    if not (job and job.id == job_id and index < len(job.result or ())):
        raise BotError("Those posts have been replaced by newer ones. Choose again.")
    sample = job.result[index]
    reader.prepare()
    with database() as db:
        # `bot sample` does not look at the queue.
        if reader.repeats(sample["text"], [post.text for post in list_posts(db) if post.state != "dropped"]):
            raise BotError("It repeats a post that the queue holds or has sent. Choose another.")
        post = review.add(db, sample["text"], settings().numbers, vet_post, sample["model"], sample.get("speaker"))
    site().changes.append([(None, post)])
    return go_back(f"Queued it as #{post.number}.", undo=True)
