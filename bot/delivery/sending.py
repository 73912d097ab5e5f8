"""Sends the next post. The daemon and `bot post-now` both come through here."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlite_utils import Database

from bot.delivery.choosing import Rules, choose, nothing_ready
from bot.delivery.recovery import recover
from bot.delivery.settling import Settler, describe_uncertain
from bot.destinations import connect
from bot.destinations.base import Connection, Misconfigured, NeedsPerson, NotSent, Refused, Suspect, Uncertain
from bot.errors import SettingsError
from bot.locks import lock
from bot.queue.database import open_database, transaction
from bot.queue.history import record_failure
from bot.queue.posts import Post, latest_sent, list_posts, move, ready_posts, select_posts
from bot.queue.schedule import Schedule, change_schedule, read_schedule, set_schedule
from bot.queue.states import State
from bot.timetable import Timetable
lazy from bot import http

REFUSALS_PER_SLOT = 3  # any more, and the fault is unlikely to be in the texts
UNCERTAIN_IN_A_ROW = 5  # any more would pour the queue into a destination that may be taking none of it
UNVERIFIED = (
    "The queue may be an old copy that lists sent posts as waiting. Find the number of the newest published post "
    "and run `bot resume --last-posted NUMBER`, or `bot resume` if `bot queue list` shows it as posted."
)

log = logging.getLogger(__name__)


def post_next(rules: Rules, *, only_if_due: bool = False) -> Post | None:
    """The published post, or None if none was due. Any other outcome is recorded, then raised."""
    timetable = Timetable.of(rules.settings)

    def is_wanted() -> bool:
        return not only_if_due or recover(db, timetable).is_due(timetable, time.time())

    with lock(rules.home, "send"), open_database(rules.home.queue) as db:
        if not recover(db, timetable).check_is_due(time.time()) and not is_wanted():
            return None
        if not ready_posts(db, rules.settings.approval) and not list_posts(db, State.UNCERTAIN, limit=1):
            set_schedule(db, check_at=None)
            raise nothing_ready(db)
        with _connection(db, rules, timetable) as connection:
            settler = Settler(db, connection, timetable)
            try:
                settler.settle_all()
                if is_wanted():
                    _look_before_sending(settler, rules)
                return _fill_slot(settler, rules) if is_wanted() else None
            finally:
                if settler.confirmed and rules.settings.heartbeat_url:
                    _beat(rules.settings.heartbeat_url)


def rehearse_next(rules: Rules) -> tuple[str, str]:
    """The message that would go next, and how far the destination got with it."""
    with lock(rules.home, "send"), open_database(rules.home.queue) as db:
        recover(db, Timetable.of(rules.settings))
        if not ready_posts(db, rules.settings.approval):
            raise nothing_ready(db)
        with connect(rules.home, rules.settings) as connection:
            post = choose(db, rules, set_aside=False)
            message = rules.settings.message(post.number, post.text, post.speaker)
            outcome = connection.rehearse(message)
        change_schedule(db, Schedule.after_recovery)
        return message, outcome


@contextmanager
def _connection(db: Database, rules: Rules, timetable: Timetable) -> Iterator[Connection]:
    """Records each attempt that sends nothing, so that it shows in `bot status` and is retried later."""
    try:
        with connect(rules.home, rules.settings) as connection:
            yield connection
    except (NotSent, SettingsError) as error:
        _record_failure(db, timetable, error)
        raise


def _record_failure(db: Database, timetable: Timetable, error: NotSent | SettingsError) -> None:
    record_failure(db, str(error))
    change_schedule(
        db,
        lambda schedule: schedule.after_failure(
            timetable,
            time.time(),
            str(error),
            wait_seconds=error.wait_seconds if isinstance(error, NotSent) else 0,
            urgent=isinstance(error, Misconfigured | SettingsError),
            halt=isinstance(error, NeedsPerson),
        ),
    )


def _look_before_sending(settler: Settler, rules: Rules) -> None:
    db, account = settler.db, settler.connection.account
    latest = latest_sent(db, account, UNCERTAIN_IN_A_ROW, State.POSTED, State.UNCERTAIN)
    if sum(post.state == State.UNCERTAIN for post in latest) == UNCERTAIN_IN_A_ROW:
        raise Misconfigured(
            f"The last {UNCERTAIN_IN_A_ROW} posts are all uncertain, so no more go until one is settled. "
            "See `bot queue list --state uncertain`."
        )
    try:
        settler.sweep(rules.settings)
    except NotSent as error:
        if isinstance(error, NeedsPerson) or error.wait_seconds:
            raise
        if read_schedule(db).unverified:
            raise Misconfigured(f"{error} {UNVERIFIED}") from None
        # A post that was found absent may have arrived since.
        if select_posts(db, "WHERE state = 'queued' AND account = :account", account=account):
            raise


def _fill_slot(settler: Settler, rules: Rules) -> Post:
    before = read_schedule(settler.db)
    try:
        for _ in range(REFUSALS_PER_SLOT):
            if post := _send(settler, rules, before):
                return post
        raise NeedsPerson(f"{REFUSALS_PER_SLOT} posts in a row were refused. See `bot queue list --state failed`.")
    except Uncertain as error:
        if error.halt:
            _record_failure(settler.db, settler.timetable, NeedsPerson(error.halt))
        raise


def _send(settler: Settler, rules: Rules, before: Schedule) -> Post | None:
    """None if the service refused the text."""
    db, connection, timetable = settler.db, settler.connection, settler.timetable
    # The slot is used up with the claim, so that a crash cannot lead to two posts in a row.
    with transaction(db):
        waiting, now = choose(db, rules), time.time()
        message = rules.settings.message(waiting.number, waiting.text, waiting.speaker)
        key = waiting.key or int(now * 1000) * 1000 + waiting.id % 1000
        details = {"message": message, "account": connection.account, "key": key, "sent_at": now}
        post = move(db, waiting, State.SENDING, f"sending to {rules.settings.destination}", **details)
        change_schedule(db, lambda schedule: schedule.after_slot(timetable, now))
    try:
        evidence = connection.send(message, key)
    except (NotSent, Refused) as error:
        with transaction(db):
            state = State.FAILED if isinstance(error, Refused) else State.QUEUED
            unsent = {name: getattr(waiting, name) for name in details}
            move(db, post, state, str(error), strikes=post.strikes + isinstance(error, Suspect), **unsent)
            set_schedule(db, slot=before.slot, last_slot=before.last_slot)
            if isinstance(error, Refused):
                record_failure(db, f"Post {post.id} was refused. {error}")
        if isinstance(error, NotSent):
            raise
        log.warning("Post %d was refused, and the next one goes. %s", post.id, error)
        return None
    except Uncertain as error:
        with transaction(db):
            post = move(db, post, State.UNCERTAIN, str(error))
            change_schedule(db, lambda schedule: schedule.after_doubt(timetable, time.time()))
        if not error.halt and (post := settler.settle(post, just_sent=True)).state == State.POSTED:
            set_schedule(db, check_at=before.check_at)
            return post
        raise Uncertain(describe_uncertain(post), error.halt) from None
    return settler.confirm(post, evidence)


def _beat(url: str) -> None:
    try:
        if (status := http.get(url).status) >= 400:
            log.warning("The heartbeat was answered with %d. Check BOT_HEARTBEAT_URL.", status)
    except http.NoReply as error:
        log.warning("The heartbeat failed. %s", error)
