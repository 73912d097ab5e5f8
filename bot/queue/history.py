"""What has happened: each post's events, the attempts that sent nothing, and both counted by day."""

import time
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlite_utils import Database

from bot.queue.posts import Post, select_posts


@dataclass(frozen=True)
class Event:
    time: float
    old_state: str | None
    new_state: str
    reason: str


@dataclass(frozen=True)
class Day:
    date: date
    posted: int
    failures: int


def record_failure(db: Database, reason: str) -> None:
    """For an attempt that published nothing. Many end before a post is chosen, so no post's events show them."""
    db.conn.execute("INSERT INTO failures (time, reason) VALUES (?, ?)", [time.time(), reason])


def latest_failures(db: Database, since: float, limit: int) -> list[tuple[float, str]]:
    query = "SELECT time, reason FROM failures WHERE time >= ? ORDER BY time DESC LIMIT ?"
    return db.execute(query, [since, limit]).fetchall()


def events_of(db: Database, post_id: int, limit: int = 50) -> list[Event]:
    """The latest, oldest first."""
    query = "SELECT time, old_state, new_state, reason FROM events WHERE post_id = ? ORDER BY id DESC LIMIT ?"
    return [Event(*row) for row in db.execute(query, [post_id, limit])][::-1]


def last_posted(db: Database) -> list[Post]:
    return select_posts(db, "WHERE tried_at IS NOT NULL AND +state = 'posted' ORDER BY tried_at DESC LIMIT 1")


def count_by_day(db: Database, now: datetime, days: int) -> list[Day]:
    """Up to today, by the calendar of `now`'s time zone."""
    query = """SELECT
        (SELECT count(*) FROM posts WHERE tried_at >= :start AND tried_at < :end AND +state = 'posted'),
        (SELECT count(*) FROM failures WHERE time >= :start AND time < :end)"""
    counted = []
    for ago in reversed(range(days)):
        start = datetime.combine(now.date() - timedelta(ago), datetime.min.time(), now.tzinfo)
        bounds = {"start": start.timestamp(), "end": (start + timedelta(1)).timestamp()}
        counted.append(Day(start.date(), *db.execute(query, bounds).fetchone()))
    return counted
