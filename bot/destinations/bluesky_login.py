"""Bluesky allows 300 logins a day, so the tokens of one are kept in the home and refreshed."""

from typing import Any

from bot.destinations.api import Api
from bot.destinations.base import required
from bot.files import read_state, write_state
from bot.home import Home
from bot.http import Reply
from bot.settings import Settings

STALE = {"ExpiredToken", "InvalidToken"}  # they come with status 400
SHUT_OUT = {*STALE, "AccountTakedown", "AccountDeactivated"}


class Login:
    def __init__(self, home: Home, settings: Settings) -> None:
        """Connects to nothing."""
        self.handle = required(settings.bluesky_handle, "BLUESKY_HANDLE", "the account's handle").removeprefix("@")
        self._password = required(settings.bluesky_app_password, "BLUESKY_APP_PASSWORD", "an app password")
        advice = "Check the account, BLUESKY_HANDLE and BLUESKY_APP_PASSWORD."
        self.api = Api(f"{settings.bluesky_url}/xrpc/com.atproto.", advice, secrets=[self._password])
        self._path = home.state("bluesky")
        self._refresh_token: str | None = None
        match read_state(self._path):
            case {"url": self.api.url, "handle": self.handle, "access": str(access), "refresh": str(refresh)}:
                self._use(access, refresh)

    def call(self, method: str, name: str, **options: Any) -> Reply:
        """With a live token. The server turns a stale one away before it acts, so the second try is no repeat."""
        if self.api.token:
            reply = self.api.call(method, name, **options)
            if not _is_stale(reply):
                return self._admitted(reply)
        self._renew()
        return self._admitted(self.api.call(method, name, **options))

    def _renew(self) -> None:
        reply = None
        if self._refresh_token:
            self.api.token = self._refresh_token
            reply = self.api.call("POST", "server.refreshSession")
        if not reply or _is_stale(reply):
            self.api.token = None
            credentials = {"identifier": self.handle, "password": self._password}
            reply = self.api.call("POST", "server.createSession", json=credentials)
        match self._admitted(reply).status, reply.json():
            case 200, {"accessJwt": str(access), "refreshJwt": str(refresh)}:
                self._use(access, refresh)
                write_state(self._path, url=self.api.url, handle=self.handle, access=access, refresh=refresh)
            case _:
                raise self.api.failure(reply)

    def _use(self, access: str, refresh: str) -> None:
        self.api.token, self._refresh_token = access, refresh
        self.api.secrets += [access, refresh]

    def _admitted(self, reply: Reply) -> Reply:
        if error_name(reply) in SHUT_OUT:
            raise self.api.unauthorized(reply)
        return reply


def error_name(reply: Reply) -> str | None:
    match reply.status, reply.json():
        case 400 | 401, {"error": str(name)}:
            return name
    return None


def _is_stale(reply: Reply) -> bool:
    return reply.status == 401 or error_name(reply) in STALE
