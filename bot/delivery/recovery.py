"""Makes the queue true again after a crash, or after an old copy has taken its place. Nothing here connects."""

import logging
import time
from typing import Any

from sqlite_utils import Database

from bot.errors import BotError
from bot.queue import ledger
from bot.queue.database import transaction
from bot.queue.posts import Draft, Post, append, get_post, list_posts, move
from bot.queue.schedule import CLOCK_JUMP_SECONDS, Schedule, change_schedule, set_schedule
from bot.queue.states import UNSENT, State
from bot.timetable import Timetable

log = logging.getLogger(__name__)


def recover(db: Database, timetable: Timetable) -> Schedule:
    """Call only with the send lock held: a post that is `sending` then belongs to a process that died."""
    with transaction(db):
        change_schedule(db, lambda schedule: schedule.following(timetable, time.time()))
        _pull_back_future_posts(db)
        if unknown_bytes := ledger.unknown_bytes(db):
            if unknown_bytes < 0:
                set_schedule(db, unverified=True)
            _replay(db)
        for post in list_posts(db, State.SENDING):
            move(db, post, State.UNCERTAIN, "The bot was stopped while sending it.")
            change_schedule(db, lambda schedule: schedule.after_doubt(timetable, time.time()))
        return change_schedule(db, lambda schedule: schedule.following(timetable, time.time()))


def mark_sent(db: Database, post: Post, state: State, reason: str, sent_at: float, **columns: object) -> None:
    """For a post that went out without this copy of the queue knowing."""
    move(db, post, state, reason, sent_at=sent_at, **columns)
    change_schedule(db, lambda schedule: schedule.after_forgotten_post(min(sent_at, time.time())))


def mark_sent_up_to(db: Database, number: int) -> int:
    """On a person's word that this is the newest published post. Returns how many were marked."""
    posts = list_posts(db, State.QUEUED)
    if number not in (numbers := [post.number for post in posts]):
        raise BotError(f"No queued post has the number {number}. If it is listed as posted, leave the option out.")
    sent = posts[: numbers.index(number) + 1]
    for post in sent:
        mark_sent(db, post, State.POSTED, "a person saw it, or a later one, published", time.time())
    return len(sent)


def _pull_back_future_posts(db: Database) -> None:
    """After the clock was set back, they would pass for the latest posts until it had caught up."""
    now, (latest,) = time.time(), db.execute("SELECT max(sent_at) FROM posts").fetchone()
    if latest and latest > now + CLOCK_JUMP_SECONDS:
        for column in ("sent_at", "tried_at"):
            db.conn.execute(f"UPDATE posts SET {column} = {column} - ? WHERE {column} > ?", [latest - now + 1, now])


def _replay(db: Database) -> None:
    posts = list_posts(db)
    # A post may have been edited since the copy was made, or be there under another id.
    by_id = {(post.id, post.number): post.id for post in posts}
    by_text = {post.text: post.id for post in posts}
    changed = 0
    for entry in ledger.latest_records(db):
        if entry["state"] in {State.SENDING, State.UNCERTAIN, State.POSTED}:
            post_id = by_id.get((entry["id"], entry["number"])) or by_text.get(entry["text"])
            draft = Draft(entry["text"], entry["model"], speaker=entry.get("speaker"))
            post_id = post_id or append(db, [draft], [entry["number"]])[0]
            changed += _catch_up(db, get_post(db, post_id), entry)
    ledger.mark_known(db)
    if changed:
        set_schedule(db, check_at=time.time())
        log.warning("The queue was behind %s. Posts that will not be sent again: %d.", ledger.NAME, changed)


def _catch_up(db: Database, post: Post, entry: dict[str, Any]) -> bool:
    posted = entry["state"] == State.POSTED
    if not (post.state in UNSENT or (posted and post.state in {State.SENDING, State.UNCERTAIN})):
        return False
    state, reason = (State.POSTED, entry["reason"]) if posted else (State.UNCERTAIN, f"{ledger.NAME} shows an attempt.")
    columns = {name: entry[name] for name in ("number", "text", "message", "account", "key")}
    mark_sent(db, post, state, reason, entry["sent_at"] or 0, **columns)
    return True
