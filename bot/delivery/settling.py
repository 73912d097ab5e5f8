"""Finds out what became of a post by asking the destination, and records it."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlite_utils import Database

from bot.delivery.choosing import weigh_strikes
from bot.delivery.recovery import mark_sent
from bot.destinations.base import Connection, Finding, NeedsPerson, NotSent, Refused, Uncertain
from bot.destinations.timelines import gist, since
from bot.queue.database import transaction
from bot.queue.history import record_failure
from bot.queue.posts import Post, latest_sent, list_posts, move
from bot.queue.schedule import Schedule, change_schedule, first_retry_seconds, read_schedule, set_schedule
from bot.queue.states import UNSENT, State
from bot.settings import Settings
from bot.timetable import Timetable

PATIENCE_SECONDS = 1800  # then a person is asked, and the bot looks only when it is posting anyway
LISTING_SECONDS = 300  # for a new post to be listed
SETTLING_SECONDS = 40  # the rest of the attempt is for sending
KNOWN_POSTS = 20

log = logging.getLogger(__name__)


@dataclass
class Settler:
    db: Database
    connection: Connection
    timetable: Timetable
    confirmed: bool = False

    def confirm(self, post: Post, evidence: str) -> Post:
        with transaction(self.db):
            post = move(self.db, post, State.POSTED, evidence)
            weigh_strikes(self.db)
            change_schedule(self.db, Schedule.after_recovery)
        self.confirmed = True
        return post

    def settle_all(self) -> None:
        end = time.monotonic() + SETTLING_SECONDS
        for post in reversed(list_posts(self.db, State.UNCERTAIN)):
            if time.monotonic() < end and (settled := self.settle(post)).state != State.UNCERTAIN:
                log.info("Post %d is %s: %s.", post.id, settled.state, settled.reason)
        # Each wait is as long as all those before it.
        now, soonest = time.time(), first_retry_seconds(self.timetable)
        ages = [age(post, now) for post in list_posts(self.db, State.UNCERTAIN)]
        waits = [max(seconds, soonest) for seconds in ages if seconds < PATIENCE_SECONDS]
        set_schedule(self.db, check_at=now + min(waits) if waits else None)

    def settle(self, post: Post, *, just_sent: bool = False) -> Post:
        """A post that was just sent may be on its way still, so its absence means nothing yet."""
        if post.account != self.connection.account:
            return post
        finding = self._find(post)
        if finding is Finding.FOUND:
            return self.confirm(post, "found on reading back")
        if finding is Finding.UNKNOWN:
            return self._repeat(post)
        if just_sent or (finding is Finding.UNLISTED and not self._would_be_listed(post)):
            return post
        with transaction(self.db):
            record_failure(self.db, problem := f"Post {post.id} did not arrive. {post.reason}")
            if self._is_latest(post):  # its slot went unused
                self._give_slot_back(problem)
            return move(self.db, post, State.QUEUED, "absent on reading back", strikes=post.strikes + 1)

    def sweep(self, settings: Settings) -> None:
        """Marks waiting posts that the account shows, as it does if the whole home is an old copy."""
        known = latest_sent(self.db, self.connection.account, KNOWN_POSTS, State.POSTED)
        created = self.db.execute("SELECT time FROM events ORDER BY id LIMIT 1").fetchone()[0]
        familiar, strangers = {gist(post.message or "") for post in known}, {}
        for entry in since(self.connection.timeline(), (known and known[0].sent_at) or created):
            if gist(entry.text) in familiar:
                break
            strangers[gist(entry.text)] = min(entry.time, time.time())
        with transaction(self.db):
            for post in [post for state in UNSENT for post in list_posts(self.db, state)] if strangers else ():
                message = settings.message(post.number, post.text, post.speaker)
                if sent_at := strangers.get(gist(message)) or (post.message and strangers.get(gist(post.message))):
                    details = {"message": message, "account": self.connection.account}
                    mark_sent(self.db, post, State.POSTED, "found on the timeline", sent_at, **details)
                    log.warning("Post %d is published already, so it is not sent again.", post.id)
            set_schedule(self.db, unverified=False)

    def _find(self, post: Post) -> Finding:
        try:
            return self.connection.find(post.message, post.key) if post.message and post.key else Finding.UNKNOWN
        except NeedsPerson:
            raise
        except NotSent as error:
            log.warning("Cannot look for post %d. %s", post.id, error)
            return Finding.UNKNOWN

    def _repeat(self, post: Post) -> Post:
        """Under the same key. It may publish only now, so it is done only while nothing later has gone."""
        now = time.time()
        protected = post.key and abs(now - post.key / 1e6) < self.connection.key_seconds
        if protected and post.key and post.message and self._is_latest(post) and self.timetable.open_from(now) == now:
            change_schedule(self.db, lambda s: replace(s, slot=s.last_slot).after_slot(self.timetable, now))
            with suppress(NotSent, Refused, Uncertain):
                return self.confirm(post, self.connection.send(post.message, post.key))
        return post

    def _would_be_listed(self, post: Post) -> bool:
        """It has had time, the list does show the post before it, and no later post has been published.

        That last point leaves a second guard standing: Facebook refuses a text that repeats the Page's latest.
        """
        sent_at = post.sent_at or 0
        return time.time() - sent_at >= LISTING_SECONDS and all(
            (other.sent_at or 0) < sent_at and self._find(other) is Finding.FOUND
            for other in latest_sent(self.db, self.connection.account, 1, State.POSTED)
        )

    def _is_latest(self, post: Post) -> bool:
        return latest_sent(self.db, self.connection.account, 1, State.POSTED, State.UNCERTAIN) == [post]

    def _give_slot_back(self, problem: str) -> None:
        set_schedule(self.db, slot=read_schedule(self.db).last_slot)
        schedule = change_schedule(self.db, lambda each: each.after_failure(self.timetable, time.time(), problem))
        if schedule.failures == 1:  # the wait for reading back was the first backoff
            set_schedule(self.db, retry_at=None)


def age(post: Post, now: float) -> float:
    """Seconds since it was sent, even if the clock has been set back past that."""
    return abs(now - (post.sent_at or 0))


def describe_uncertain(post: Post) -> str:
    return (
        f"Post {post.id} (#{post.number}) may or may not be published. {post.reason} If the bot cannot find out, look "
        f"for it and run `bot queue resolve {post.id} --posted` or `bot queue resolve {post.id} --not-posted`."
    )
