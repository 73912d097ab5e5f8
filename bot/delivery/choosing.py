"""Which post goes next. One bad post must not block the rest, and one bad destination must not use them up."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from sqlite_utils import Database

from bot.destinations import length_rule
from bot.destinations.base import Misconfigured
from bot.errors import BotError
from bot.home import Home
from bot.queue.posts import STRIKES_PER_TURN, Post, list_posts, move, ready_posts, select_posts
from bot.queue.states import State
from bot.settings import Settings

EMPTY_QUEUE = "The queue is empty. Run `bot refill` to add posts."
NONE_APPROVED = "No queued post is approved, and BOT_APPROVAL is on. Approve some in `bot web`."
TURNS = 2
FIRST_BATCH = 10

Denied = Callable[[str], str | None]
"""The entry of the operator's deny list that a text holds, if any."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Rules:
    home: Home
    settings: Settings
    denied: Denied

    @cached_property
    def _fits(self) -> Callable[[str], bool]:
        return length_rule(self.home, self.settings)

    def objection(self, post: Post) -> str | None:
        """Why it cannot go, if there is a reason."""
        if entry := self.denied(post.text):
            return f"deny list: {entry}"
        if not self._fits(self.settings.message(post.number, post.text, post.speaker)):
            return f"too long for {self.settings.destination}"
        return None

    def judged(self, db: Database) -> Iterator[tuple[Post, str | None]]:
        """The posts that are ready, in their turn, each with its objection."""
        offset = 0
        # SQLite steps over the offset each time, so the batches grow with it.
        while posts := ready_posts(db, self.settings.approval, FIRST_BATCH + offset, offset):
            yield from ((post, self.objection(post)) for post in posts)
            offset += len(posts)


def choose(db: Database, rules: Rules, *, set_aside: bool = True) -> Post:
    """Holds the posts before it that cannot go. If none can, the fault is not theirs, and all stay queued."""
    unfit: list[tuple[Post, str]] = []
    for post, objection in rules.judged(db):
        if objection:
            unfit.append((post, objection))
            continue
        for other, reason in unfit if set_aside else ():
            _hold(db, other, reason)
        return post
    if unfit:
        raise Misconfigured(
            f"No queued post can go (the first: {unfit[0][1]}). "
            "Check BOT_TEMPLATE and deny.txt, or run `bot refill --replace`."
        )
    raise nothing_ready(db)


def nothing_ready(db: Database) -> BotError:
    return BotError(NONE_APPROVED if list_posts(db, State.QUEUED, limit=1) else EMPTY_QUEUE)


def weigh_strikes(db: Database) -> None:
    """Call when a post has gone through, which counts against those that could not. Once may be an outage's end."""
    for post in select_posts(db, "WHERE state = 'queued' AND strikes > 0"):
        overtaken = post.overtaken + (post.strikes >= STRIKES_PER_TURN)
        if overtaken >= TURNS:
            _hold(db, post, f"it keeps failing while others go through: {post.reason}")
        else:
            move(db, post, State.QUEUED, post.reason, strikes=0, overtaken=overtaken)


def _hold(db: Database, post: Post, reason: str) -> None:
    move(db, post, State.HELD, reason, strikes=0, overtaken=0)
    log.warning("Post %d is held, and the next one goes. Reason: %s", post.id, reason)
