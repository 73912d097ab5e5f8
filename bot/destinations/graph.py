"""A Facebook Page through the Graph API, which has no idempotency key.

Error codes: https://developers.facebook.com/docs/graph-api/guides/error-handling
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from bot.destinations.api import Api
from bot.destinations.base import (
    Connection,
    Entry,
    Finding,
    Misconfigured,
    NeedsPerson,
    NotSent,
    Refused,
    Uncertain,
    required,
)
from bot.destinations.facebook import BOT_LABEL_ADVICE, fits
from bot.destinations.timelines import search, unix_time
from bot.errors import BotError
from bot.home import Home
from bot.http import Reply
from bot.settings import Settings

DUPLICATE = 506
DISALLOWED_TEXT = {1346003, 1404102}  # subcodes, which may come under the code of a block
BAD_TEXT = {100, 1609005}
BLOCKED = {368, 459, 464, 1390008, 1404078, 1404112, 4854002}
THROTTLED = {4, 17, 32, 341, 613, 80001}
NOT_ALLOWED = {3, 10, 102, 190, *range(200, 300)}
NO_ACCESS = 33  # a subcode of 100, about the Page rather than the text
THROTTLED_SECONDS = 600  # when Facebook names no time


@dataclass
class Page(Connection):
    api: Api
    id: str
    account: str

    def send(self, message: str, key: int) -> str:
        reply = self.api.call("POST", f"/{self.id}/feed", publishing=True, data={"message": message})
        match reply.status, reply.json():
            case 200, {"id": str(post_id)} if post_id:
                return f"https://www.facebook.com/{post_id}"
            case _, {"error": {"code": code}} if code == DUPLICATE:
                return "Facebook says that the Page has this text already"
        raise _failure(self.api, reply, publishing=True)

    def find(self, message: str, key: int) -> Finding:
        return search(self.timeline(), message, key, Finding.UNLISTED)

    def timeline(self) -> Iterator[Entry]:
        query = {"fields": "id,message,created_time", "limit": "25"}
        for _ in self.api.pages():
            reply = self.api.call("GET", f"/{self.id}/published_posts", params=query)
            match reply.status, page := reply.json():
                case 200, {"data": list(posts)} if all(isinstance(post, dict) for post in posts):
                    for post in posts:
                        yield Entry(str(post.get("message", "")), unix_time(post.get("created_time")))
                case _:
                    raise _failure(self.api, reply)
            match page.get("paging"):
                case {"next": str(), "cursors": {"after": str(cursor)}}:
                    query["after"] = cursor
                case _:
                    return

    def bot_label_advice(self) -> str:
        return BOT_LABEL_ADVICE


def check(home: Home, settings: Settings) -> None:
    required(settings.facebook_page_id, "FACEBOOK_PAGE_ID", "your Page's id")
    required(settings.facebook_page_token, "FACEBOOK_PAGE_TOKEN", "a Page access token")


def length_rule(home: Home, settings: Settings) -> Callable[[str], bool]:
    return fits


@contextmanager
def connect(home: Home, settings: Settings) -> Iterator[Connection]:
    advice = "Put a new Page token, with the right permissions, in FACEBOOK_PAGE_TOKEN."
    api = Api(settings.facebook_graph_url, advice, settings.facebook_page_token)
    reply = api.call("GET", "/me", params={"fields": "id,name"})
    match reply.status, reply.json():
        case 200, {"id": str(owner)} if owner == settings.facebook_page_id:
            yield Page(api, owner, f"Page {owner} on {api.host}")
        case 200, {"id": str(owner)} if owner.isdecimal():
            raise Misconfigured(
                f"FACEBOOK_PAGE_TOKEN belongs to {owner}, not to FACEBOOK_PAGE_ID ({settings.facebook_page_id}). "
                "Use the Page's own token and id, not a user's."
            )
        case _:
            raise _failure(api, reply)


def _failure(api: Api, reply: Reply, *, publishing: bool = False) -> BotError:
    match reply.json():
        case {"error": {"code": int(code)} as error}:
            codes, said = {code, error.get("error_subcode")}, api.quote(reply)
        case _:
            return api.failure(reply, publishing=publishing)
    if publishing and codes & DISALLOWED_TEXT:
        return Refused(said)
    if codes & BLOCKED:
        return NeedsPerson(f"{said} Sign in to Facebook and read its notice.")
    if code in NOT_ALLOWED or error.get("error_subcode") == NO_ACCESS:
        return api.unauthorized(reply)
    if publishing and codes & BAD_TEXT:
        return Refused(said)
    if code in THROTTLED:
        return NotSent(f"{said} The bot waits until the limit has passed.", _wait_seconds(reply))
    # Codes 1 and 2 come with any status, and with a post that exists all the same.
    return Uncertain(said) if publishing and code in {1, 2} else api.failure(reply, publishing=publishing)


def _wait_seconds(reply: Reply) -> float:
    minutes = 0
    with suppress(ValueError, TypeError, AttributeError):
        usage = json.loads(reply.headers.get("X-Business-Use-Case-Usage", ""))
        minutes = max(int(use.get("estimated_time_to_regain_access", 0)) for uses in usage.values() for use in uses)
    return max(minutes * 60, reply.retry_after_seconds()) or THROTTLED_SECONDS
