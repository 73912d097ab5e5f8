"""Sends the next post. The daemon and `bot post-now` both come through here."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlite_utils import Database

from bot.destinations import connect
from bot.destinations.base import Connection, NeedsPerson, NotSent, Refused, Uncertain
from bot.errors import BotError, SettingsError
from bot.home import Home
from bot.locks import lock
from bot.queue.database import open_database, transaction
from bot.queue.posts import Post, list_posts, move
from bot.queue.schedule import read_schedule, write_schedule
from bot.queue.states import State
from bot.settings import Settings

EMPTY_QUEUE = "The queue is empty. Run `bot refill` to add posts."
REFUSALS_PER_SLOT = 3  # any more, and the fault is unlikely to be in the texts
READ_BACKS_PER_SLOT = 2  # each can take 20 s of the attempt's time

Denied = Callable[[str], str | None]
"""The entry of the operator's deny list that a text holds, if any."""

log = logging.getLogger(__name__)


def post_next(home: Home, settings: Settings, denied: Denied, *, only_if_due: bool = False) -> Post | None:
    """The published post, or None if none was due. Any other outcome is recorded, then raised."""
    with lock(home, "send"), open_database(home.queue) as db:
        now, interval = time.time(), settings.interval.total_seconds()
        recover(db)
        schedule = read_schedule(db).following(interval, now)
        if only_if_due and not schedule.is_due(now):
            return None
        _first_queued(db, denied)
        with _connection(db, home, settings) as connection:
            _settle(db, connection)
            for _ in range(REFUSALS_PER_SLOT):
                # The slot is used up with the claim, so that a crash cannot lead to two posts in a row.
                with transaction(db):
                    post = _first_queued(db, denied)
                    message = settings.message(post.number, post.text)
                    post = move(db, post, State.SENDING, f"sending to {settings.destination}", message=message)
                    write_schedule(db, schedule.after_slot(interval, now))
                try:
                    evidence = connection.send(message)
                except Refused as error:
                    move(db, post, State.FAILED, str(error))
                    log.warning("Post %d was refused: %s", post.id, error)
                except NotSent as error:
                    with transaction(db):
                        move(db, post, State.QUEUED, str(error))
                        write_schedule(db, schedule)
                    raise
                except Uncertain as error:
                    raise Uncertain(describe_uncertain(move(db, post, State.UNCERTAIN, str(error)))) from None
                else:
                    return move(db, post, State.POSTED, evidence)
            raise NeedsPerson(f"{REFUSALS_PER_SLOT} posts in a row were refused. See `bot queue list --state failed`.")


def rehearse_next(home: Home, settings: Settings, denied: Denied) -> tuple[str, str]:
    """The message that would go next, and how far the destination got with it."""
    with lock(home, "send"), open_database(home.queue) as db:
        post = _first_queued(db, denied)
        message = settings.message(post.number, post.text)
        with connect(home, settings) as connection:
            outcome = connection.rehearse(message)
        write_schedule(db, read_schedule(db).after_recovery())
        return message, outcome


def recover(db: Database) -> None:
    """Call only with the send lock held: a post that is `sending` then belongs to a process that died."""
    for post in list_posts(db, State.SENDING):
        log.warning(describe_uncertain(move(db, post, State.UNCERTAIN, "The bot was stopped while sending it.")))


def describe_uncertain(post: Post) -> str:
    return (
        f"Post {post.id} (#{post.number}) may or may not be published. {post.reason} Look for it, then run "
        f"`bot queue resolve {post.id} --posted` or `bot queue resolve {post.id} --not-posted`."
    )


@contextmanager
def _connection(db: Database, home: Home, settings: Settings) -> Iterator[Connection]:
    """Records each attempt that sends nothing, so that it shows in `bot status` and is retried later."""
    try:
        with connect(home, settings) as connection:
            yield connection
    except (NotSent, SettingsError) as error:
        interval, halt = settings.interval.total_seconds(), isinstance(error, NeedsPerson)
        write_schedule(db, read_schedule(db).after_failure(interval, time.time(), str(error), halt=halt))
        raise


def _first_queued(db: Database, denied: Denied) -> Post:
    """On the way, it holds each post with a word that has been denied since the refill."""
    while posts := list_posts(db, State.QUEUED, limit=1):
        if not (entry := denied(posts[0].text)):
            return posts[0]
        move(db, posts[0], State.HELD, f"deny list: {entry}")
        log.warning("Post %d is held, because it has a word from deny.txt.", posts[0].id)
    raise BotError(EMPTY_QUEUE)


def _settle(db: Database, connection: Connection) -> None:
    for post in list_posts(db, State.UNCERTAIN)[-READ_BACKS_PER_SLOT:]:
        if post.message and connection.shows(post.message):
            move(db, post, State.POSTED, "found on reading back")
