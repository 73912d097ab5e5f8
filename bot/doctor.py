"""Checks of a whole set-up. None of them posts."""

import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from bot.alerts import send_alert
from bot.delivery.choosing import Rules
from bot.destinations import connect
from bot.destinations.base import NotSent
from bot.errors import BotError
from bot.health import check_health, daemon_problems
from bot.home import Home
from bot.locks import lock
from bot.queue.database import open_database
from bot.queue.states import State
from bot.settings import Settings
from bot.timetable import Timetable

FREE_MB = 200

type Level = Literal["ok", "warning", "failed"]
type Findings = Iterator[tuple[Level, str]]


@dataclass(frozen=True)
class Result:
    check: str
    level: Level
    detail: str


def run_check(name: str, check: Callable[[], Findings]) -> Iterator[Result]:
    try:
        for level, detail in check():
            yield Result(name, level, detail)
    except (BotError, OSError) as error:
        yield Result(name, "failed", str(error))


def check_settings(home: Home, settings: Settings) -> Findings:
    yield "ok", f"{settings.destination}, one post every {Timetable.of(settings).mean_gap} on average"
    if home.env.exists() and home.env.stat().st_mode & 0o077:
        yield "warning", f"Other users can read the settings. Run: chmod 600 {home.env}"


def check_disk(home: Home) -> Findings:
    free_mb = shutil.disk_usage(home.root).free // 10**6
    if free_mb < FREE_MB:
        raise BotError(f"Only {free_mb} MB are free. Make room for {FREE_MB} MB or more.")
    yield "ok", f"{free_mb:,} MB free"


def check_destination(home: Home, settings: Settings) -> Findings:
    """For facebook-browser, this starts the browser and checks the login."""
    with lock(home, "send"), connect(home, settings) as connection:
        yield "ok", f"reached {connection.account}"
        advice = connection.bot_label_advice()
        yield ("warning", advice) if advice else ("ok", "nothing more is needed to mark it as a bot")
        try:
            list(islice(connection.timeline(), 1))
            yield "ok", "its posts can be read back"
        except NotSent as error:
            yield "warning", f"{error} An uncertain post or a restored queue may need you."


def check_queue(rules: Rules) -> Findings:
    with open_database(rules.home.queue) as db:
        if db.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
            raise BotError(f"{rules.home.queue} is damaged. Run `bot restore BACKUP`.")
        health = check_health(db, rules.home, rules.settings, time.time())
        objections = [objection for _, objection in rules.judged(db) if objection]
    if waiting := health.counts[State.QUEUED]:
        yield "ok", f"{waiting:,} posts are waiting, enough for {health.days_left:g} days"
    if objections:
        level: Level = "failed" if len(objections) == waiting else "warning"
        yield level, f"{len(objections):,} of them cannot go (the first: {objections[0]}). Try `bot refill --replace`."
    if health.paused:
        yield "warning", "Posting is paused. Run `bot resume`."
    for problem in (*health.problems, *daemon_problems(rules.home, time.time())):
        yield "failed" if problem.key == "empty" else "warning", problem.text


def check_alerts(settings: Settings, send: bool) -> Findings:
    if settings.alert_url:
        send_alert(settings.alert_url, "Confessions Bot", "This is a test from `bot doctor`." if send else "")
        yield "ok", "a test alert was sent" if send else "the address is valid; `bot doctor --alert` sends a test"
    else:
        yield "failed" if send else "warning", "Nobody is told when the bot needs a person. Set BOT_ALERT_URL."
    if not settings.heartbeat_url:
        yield "warning", "Nobody is told if this machine stops. Set BOT_HEARTBEAT_URL."
