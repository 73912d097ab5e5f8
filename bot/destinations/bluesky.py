"""Bluesky. A post is a record under a key of our choosing, so sending it again cannot make a second one."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import regex

from bot.destinations.base import Connection, Entry, Finding, Refused, Uncertain
from bot.destinations.bluesky_login import Login, error_name
from bot.destinations.timelines import unix_time
from bot.home import Home
from bot.settings import Settings

POSTS = "app.bsky.feed.post"
# https://github.com/bluesky-social/atproto/blob/main/lexicons/app/bsky/feed/post.json
MAX_GRAPHEMES = 300
MAX_BYTES = 3000
SAME_DATE_SECONDS = 3600


@dataclass
class Repository(Connection):
    login: Login
    account: str  # its DID
    key_seconds: float = math.inf

    def send(self, message: str, key: int) -> str:
        # A prompt repeat is the very same record. A late one is dated anew, or feeds would sort it hours back.
        moment = key / 1e6 if time.time() - key / 1e6 < SAME_DATE_SECONDS else time.time()
        created = datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        body = {
            "repo": self.account,
            "collection": POSTS,
            "rkey": _record_key(key),
            "swapRecord": None,  # never overwrite
            "record": {"$type": POSTS, "text": message, "createdAt": created},
        }
        reply = self.login.call("POST", "repo.putRecord", publishing=True, json=body)
        match reply.status, reply.json():
            case 200, {"uri": str(uri)} if uri:
                return uri
            case 400, {"error": "InvalidRequest" | "InvalidRecord"}:
                raise Refused(self.login.api.quote(reply))
            case 400, {"error": "InvalidSwap"}:  # an earlier attempt arrived, with its text and date
                raise Uncertain(self.login.api.quote(reply))
        raise self.login.api.failure(reply, publishing=True)

    def find(self, message: str, key: int) -> Finding:
        return Finding.ABSENT if self._record(POSTS, _record_key(key)) is None else Finding.FOUND

    def timeline(self) -> Iterator[Entry]:
        query = {"repo": self.account, "collection": POSTS, "limit": "25"}
        for _ in self.login.api.pages():
            reply = self.login.call("GET", "repo.listRecords", params=query)
            if reply.status != 200 or not isinstance(page := reply.json(), dict) or "records" not in page:
                raise self.login.api.failure(reply)
            for record in page["records"]:
                match record:
                    case {"value": {"text": str(text), "createdAt": created}}:
                        yield Entry(text, unix_time(created))
            if not page.get("cursor"):
                return
            query["cursor"] = page["cursor"]

    def bot_label_advice(self) -> str | None:
        match self._record("app.bsky.actor.profile", "self"):
            case {"labels": {"values": list(labels)}} if any(label.get("val") == "bot" for label in labels):
                return None
        return 'The profile lacks the self-label "bot". Mark the account as automated in Bluesky\'s settings.'

    def _record(self, collection: str, record_key: str) -> dict[str, Any] | None:
        query = {"repo": self.account, "collection": collection, "rkey": record_key}
        reply = self.login.call("GET", "repo.getRecord", params=query)
        match reply.status, reply.json():
            case 200, {"value": dict(record)}:
                return record
        if error_name(reply) == "RecordNotFound":
            return None
        raise self.login.api.failure(reply)


def check(home: Home, settings: Settings) -> None:
    Login(home, settings)


def length_rule(home: Home, settings: Settings) -> Callable[[str], bool]:
    return lambda message: len(message.encode()) <= MAX_BYTES and len(regex.findall(r"\X", message)) <= MAX_GRAPHEMES


@contextmanager
def connect(home: Home, settings: Settings) -> Iterator[Connection]:
    login = Login(home, settings)
    reply = login.call("GET", "server.getSession")
    match reply.status, reply.json():
        case 200, {"did": str(did)}:
            yield Repository(login, did)
        case _:
            raise login.api.failure(reply)


def _record_key(microseconds: int) -> str:
    """A TID: https://atproto.com/specs/tid"""
    return "".join("234567abcdefghijklmnopqrstuvwxyz"[microseconds << 10 >> shift & 31] for shift in range(60, -1, -5))
