"""One HTTP request, sent once, with a deadline and a size limit.

An error names the host at most, because a path, a query or a header may hold a secret.
"""

import json
import time
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email.utils import parsedate_to_datetime
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import HTTPError, NewConnectionError

from bot.errors import BotError

CONNECT_SECONDS = 10
DEADLINE_SECONDS = 30
MAX_BYTES = 20_000_000
USER_AGENT = "confessions-bot"


class NoReply(BotError):
    """The server may have acted on the request."""


class Unreachable(NoReply):
    """No connection was made, so the server has seen nothing."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]  # in any case
    body: bytes
    url: str

    def json(self) -> Any:
        """None if the body is not JSON."""
        try:
            return json.loads(self.body)
        except ValueError, RecursionError:
            return None

    def retry_after_seconds(self) -> float:
        """How long a throttled client is asked to wait, or 0."""
        if (text := self.headers.get("Retry-After", "").strip()).isdecimal():
            return float(text)
        for name in ("Retry-After", "RateLimit-Reset", "X-RateLimit-Reset"):
            for parse in (_unix_time, datetime.fromisoformat, parsedate_to_datetime):
                with suppress(ValueError, OverflowError, OSError):
                    return max(0, parse(self.headers.get(name, "")).timestamp() - time.time())
        return 0


def get(url: str, **options: Any) -> Reply:
    """Like `request`, but follows redirects. A token is not passed on to another host."""
    return request("GET", url, allow_redirects=True, **options)


def request(
    method: str,
    url: str,
    *,
    token: str | None = None,
    headers: Mapping[str, str] | None = None,
    allow_redirects: bool = False,
    **content: Any,
) -> Reply:
    """Any status is a reply. `content` is requests' `params`, `data` or `json`. Raises `NoReply`."""
    host, deadline = urlsplit(url).hostname, time.monotonic() + DEADLINE_SECONDS
    too_slow = NoReply(f"{host} did not finish answering within {DEADLINE_SECONDS:g} seconds.")
    result: Future[Reply] = Future()

    def authorize(prepared: requests.PreparedRequest) -> requests.PreparedRequest:
        """Given even without a token, or requests would take a password from .netrc."""
        if token:
            prepared.headers["Authorization"] = f"Bearer {token}"
        return prepared

    def exchange() -> Reply:
        with requests.request(
            method,
            url,
            auth=authorize,
            headers={"User-Agent": USER_AGENT, **(headers or {})},
            allow_redirects=allow_redirects,
            timeout=(CONNECT_SECONDS, DEADLINE_SECONDS),
            stream=True,
            **content,
        ) as response:
            body = bytearray()
            while chunk := response.raw.read1(65536, decode_content=True):
                body += chunk
                if time.monotonic() > deadline:
                    raise too_slow
                if len(body) > MAX_BYTES:
                    raise NoReply(f"{host} sent more than {MAX_BYTES:,} bytes.")
            return Reply(response.status_code, response.headers, bytes(body), response.url)

    def work() -> None:
        try:
            result.set_result(exchange())
        except (OSError, HTTPError, ValueError) as error:
            result.set_exception(_explain(error, host))
        except Exception as error:
            result.set_exception(error)

    # The timeouts of requests are for each read, so only a wait from outside ends a reply that drips.
    Thread(target=work, daemon=True).start()
    try:
        return result.result(DEADLINE_SECONDS)
    except TimeoutError:
        raise too_slow from None


def _explain(error: Exception, host: str | None) -> NoReply:
    cause = getattr(error.args[0], "reason", None) if error.args else None
    if isinstance(error, requests.ConnectTimeout) or isinstance(cause, NewConnectionError):
        return Unreachable(f"Cannot connect to {host}. Check the address and the network.")
    if isinstance(error, requests.exceptions.SSLError):
        return NoReply(f"The secure connection to {host} failed. Check its certificate and this machine's clock.")
    return NoReply(f"{host} gave no complete answer ({type(error).__name__}).")


def _unix_time(text: str) -> datetime:
    return datetime.fromtimestamp(int(text)).astimezone()
