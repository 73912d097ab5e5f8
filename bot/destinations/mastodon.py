"""Mastodon: https://docs.joinmastodon.org/methods/statuses/"""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import regex

from bot.destinations.api import Api
from bot.destinations.base import Connection, Entry, Finding, Refused, required
from bot.destinations.timelines import MENTIONED_HOST, search, unix_time
from bot.files import read_state, write_state
from bot.home import Home
from bot.settings import Settings

DEFAULT_CHARACTERS = 500
URL_CHARACTERS = 23
URL = re.compile(r"\bhttps?://[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#][^\s<>\"]*[\w/=])?", re.IGNORECASE)


@dataclass
class Account(Connection):
    api: Api
    settings: Settings
    id: str
    account: str
    is_bot: bool
    key_seconds: float = 3000  # the server keeps a key for an hour

    def send(self, message: str, key: int) -> str:
        status = {"status": message, "visibility": self.settings.mastodon_visibility}
        if self.settings.mastodon_content_warning:
            status["spoiler_text"] = self.settings.mastodon_content_warning
        headers = {"Idempotency-Key": f"confessions-bot-{key}"}
        reply = self.api.call("POST", "/api/v1/statuses", publishing=True, headers=headers, json=status)
        match reply.status, reply.json():
            case 200, {"id": str(), "url": str(url)} if url:
                return url
            case 200, {"id": str(status_id)} if status_id:
                return f"status {status_id}"
            case 422, _:
                raise Refused(self.api.quote(reply))
        raise self.api.failure(reply, publishing=True)

    def find(self, message: str, key: int) -> Finding:
        return search(self.timeline(), message, key, Finding.ABSENT)

    def timeline(self) -> Iterator[Entry]:
        query = {"limit": "40", "exclude_reblogs": "true"}
        for _ in self.api.pages():
            reply = self.api.call("GET", f"/api/v1/accounts/{self.id}/statuses", params=query)
            if reply.status != 200 or not isinstance(statuses := reply.json(), list):
                raise self.api.failure(reply)
            if not statuses:
                return
            for status in statuses:
                match status:
                    case {"id": str(status_id), "content": str(content)}:
                        query["max_id"] = status_id
                        yield Entry(html.unescape(re.sub(r"<[^>]*>", "", content)), unix_time(status.get("created_at")))
                    case _:
                        raise self.api.failure(reply)
            if 'rel="next"' not in reply.headers.get("Link", "") and len(statuses) < int(query["limit"]):
                return

    def bot_label_advice(self) -> str | None:
        return None if self.is_bot else 'Tick "This is an automated account" under Edit profile.'


def check(home: Home, settings: Settings) -> None:
    _api(settings)


def length_rule(home: Home, settings: Settings) -> Callable[[str], bool]:
    limit, warning = _known_limit(home, settings), settings.mastodon_content_warning or ""

    def fits(message: str) -> bool:
        counted = MENTIONED_HOST.sub(r"\1", URL.sub("x" * URL_CHARACTERS, message))
        return len(regex.findall(r"\X", warning + counted)) <= limit

    return fits


@contextmanager
def connect(home: Home, settings: Settings) -> Iterator[Connection]:
    api = _api(settings)
    reply = api.call("GET", "/api/v1/accounts/verify_credentials")
    match reply.status, reply.json():
        case 200, {"id": str(account_id), **details}:
            if (limit := _ask_limit(api)) != _known_limit(home, settings):
                write_state(home.state("mastodon"), url=api.url, characters=limit)
            yield Account(api, settings, account_id, f"account {account_id} on {api.host}", bool(details.get("bot")))
        case _:
            raise api.failure(reply)


def _api(settings: Settings) -> Api:
    return Api(
        required(settings.mastodon_url, "MASTODON_URL", "your server's address"),
        "Put a token with the scopes read:accounts, read:statuses and write:statuses in MASTODON_TOKEN.",
        required(settings.mastodon_token, "MASTODON_TOKEN", "your application's access token"),
    )


def _ask_limit(api: Api) -> int:
    for path in ("/api/v2/instance", "/api/v1/instance"):
        reply = api.call("GET", path)
        match reply.status, reply.json():
            case 200, {"configuration": {"statuses": {"max_characters": int(limit)}}} | {"max_toot_chars": int(limit)}:
                return limit
        # A guess would set aside posts that fit.
        if reply.status not in {200, 404}:
            raise api.failure(reply)
    return DEFAULT_CHARACTERS


def _known_limit(home: Home, settings: Settings) -> int:
    match read_state(home.state("mastodon")):
        case {"url": settings.mastodon_url, "characters": int(limit)}:
            return limit
    return DEFAULT_CHARACTERS
