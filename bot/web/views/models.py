"""Models: their runs and their evaluation, and the commands that train them and refill the queue."""

import math
import re
import time
from contextlib import suppress
from typing import Any

from flask import Blueprint, render_template, request
from werkzeug import Response

from bot.errors import BotError
from bot.files import read_state, write_state
from bot.home import Home
from bot.queue.search import known_texts
from bot.settings.values import MODEL_NAME
from bot.web.charts import loss_axis, loss_lines
from bot.web.jobs import Command
from bot.web.site import database, go_back, settings, site

MOST_CURVES = 4
MOST_RUNS = 12

pages = Blueprint("models", __name__)


@pages.get("/models")
def show() -> str:
    changed = _last_change(site().home)
    runs, evaluation = _runs(changed), read_state(site().home.state("evaluation"))
    listed = [run for at, run in enumerate(runs or ()) if at < MOST_RUNS or run["in_use"]]
    drawn = sorted((run for run in listed if run["curve"]), key=lambda run: not run["in_use"])[:MOST_CURVES]
    axis = loss_axis(run["curve"] for run in drawn)
    sampling = site().jobs.get("sample")
    samples = (sampling and sampling.result) or []
    with database() as db:
        taken = known_texts(db, [sample["text"] for sample in samples]) if samples else set()
    return render_template(
        "models.html",
        runs=None if runs is None else listed,
        axis=axis,
        curves=[(run, loss_lines(run["curve"], axis)) for run in drawn],
        names=list(dict.fromkeys([*settings().mix, *(run["name"] for run in listed if run["in_use"])])),
        evaluation=evaluation,
        outdated=evaluation.get("time", math.inf) < changed,
        samples=samples,
        taken=taken,
    )


@pages.post("/models/train")
def train() -> Response:
    seconds = asked_number("seconds", "The time limit", 1, 10**6)
    site().jobs.start(Command(["train", *asked_model(), *([f"--seconds={seconds}"] if seconds else [])]))
    return go_back()


@pages.post("/models/refill")
def refill() -> Response:
    count = asked_number("count", "The number of posts", 1, 100_000)
    options = [f"--count={int(count)}"] if count else []
    site().jobs.start(Command(["refill", *options, *["--replace"] * ("replace" in request.form)]))
    return go_back()


@pages.post("/models/evaluate")
def evaluate() -> Response:
    path, measures = site().home.state("evaluation"), site().measures
    started = time.time()

    def keep(results: dict[str, dict[str, Any]]) -> None:
        """The figures only: the samples include real posts."""
        figures = {name: {field: result.get(field) for field in measures} for name, result in results.items()}
        write_state(path, time=started, figures=figures)

    site().jobs.start(Command(["evaluate", "--json"], keep=keep))
    return go_back()


@pages.post("/models/stop/<any(train, refill, evaluate, sample):name>")
def stop(name: str) -> Response:
    if job := site().jobs.get(name):
        job.stop()
    return go_back()


def asked_model() -> list[str]:
    """Empty for the whole mix."""
    if (name := request.form.get("model", "")) and not re.fullmatch(MODEL_NAME, name):
        raise BotError("That is not a model's name. Choose one from the list.")
    return [name] if name else []


def asked_number(field: str, title: str, low: float, high: float) -> float | None:
    if not (text := request.form.get(field, "").strip()):
        return None
    with suppress(ValueError):
        if low <= float(text) <= high:
            return float(text)
    raise BotError(f"{title} must be from {low:,} to {high:,}. Leave it empty for the default.")


def _runs(changed: float) -> list[dict[str, Any]] | None:
    """What `bot models` said last, or None before its first answer. It is asked again whenever the models change."""
    job, asked = site().jobs.get("models"), (changed, settings().mix)
    before = job.command.asked[1] if job else None
    runs: list[dict[str, Any]] | None = job.result if job and job.result is not None else before
    if not job or (not job.running and job.command.asked[0] != asked):
        with suppress(BotError):  # another request was first
            site().jobs.start(Command(["models", "--json"], (asked, runs), list))
    return runs


def _last_change(home: Home) -> float:
    latest = 0.0
    for path in (home.models, *home.models.rglob("*")):
        with suppress(FileNotFoundError):  # the trainer may be replacing it
            latest = max(latest, path.stat().st_mtime)
    return latest
