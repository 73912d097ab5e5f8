"""Reads from an API at a polite pace, waiting out rate limits and passing faults."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from bot.destinations.api import Api
from bot.destinations.base import NotSent
from bot.errors import BotError
from bot.http import Reply
from bot.scraping.feed import Cursor, Entry, Pace

ATTEMPTS = 5
FIRST_RETRY_SECONDS = 2
UNNAMED_WAIT_SECONDS = 60
LONGEST_WAIT_SECONDS = 900
SPARE_CALLS = 5  # left for the daemon, which shares the allowance


def _asked_wait(reply: Reply) -> float | None:
    """How long the rate limit asks for before another call, if it does."""
    remaining = reply.headers.get("X-RateLimit-Remaining") or reply.headers.get("RateLimit-Remaining", "")
    if reply.status == 429 or (remaining.isdecimal() and int(remaining) <= SPARE_CALLS):
        return reply.retry_after_seconds()
    return None


@dataclass
class Client:
    api: Api
    pace: Pace
    asked_wait: Callable[[Reply], float | None] = _asked_wait
    is_final: Callable[[Reply], bool] = lambda reply: reply.status < 500

    def get(self, path: str, query: dict[str, str]) -> Reply:
        """Any reply but a rate limit or a server's fault."""
        for attempt in range(1, ATTEMPTS + 1):
            self.pace.wait()
            wait: float | None = None
            try:
                reply = self.api.call("GET", path, params=query, allow_redirects=True)
            except NotSent as error:
                problem = str(error)
            else:
                problem, wait = self.api.quote(reply), self.asked_wait(reply)
                if reply.status == 200 and wait:
                    self.pace.hold(min(wait, LONGEST_WAIT_SECONDS), f"The rate limit of {self.api.host} is near.")
                if reply.status == 200 or (wait is None and self.is_final(reply)):
                    return reply
            wait = FIRST_RETRY_SECONDS * 2 ** (attempt - 1) if wait is None else wait or UNNAMED_WAIT_SECONDS
            if wait > LONGEST_WAIT_SECONDS:
                raise BotError(f"{problem} Run the command again in {wait / 60:,.0f} minutes.")
            if attempt < ATTEMPTS:
                self.pace.hold(wait, problem)
        raise BotError(f"{problem} Try again later.")

    def failure(self, reply: Reply) -> BotError:
        return BotError(f"{self.api.quote(reply)} {self.api.credentials_advice}")


def entries_of(records: list[Any], id_key: str) -> list[Entry]:
    return [Entry(str(record.get(id_key)), record) for record in records if isinstance(record, dict)]


def cursor_in(link: str, keys: Collection[str]) -> Cursor:
    """A link to the next page is never followed as it stands: it may hold a token, or name another host."""
    if cursor := {key: value for key, value in parse_qsl(urlsplit(link).query) if key in keys}:
        return cursor
    raise BotError("The server's link to the next page is of an unknown form. Import the account's export instead.")
