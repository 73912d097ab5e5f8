"""What the services with an HTTP API share: which failures mean "not sent", and which "uncertain"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from bot import http
from bot.destinations.base import Misconfigured, NotSent, Suspect, Uncertain
from bot.errors import BotError

MAX_PAGES = 200


@dataclass
class Api:
    url: str
    credentials_advice: str
    token: str | None = field(default=None, repr=False)
    secrets: list[str] = field(default_factory=list, repr=False)  # besides the token

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    def call(self, method: str, path: str, *, publishing: bool = False, **options: Any) -> http.Reply:
        try:
            return http.request(method, self.url + path, token=self.token, **options)
        except http.NoReply as error:
            kind = Uncertain if publishing and not isinstance(error, http.Unreachable) else NotSent
            raise kind(str(error)) from None

    def failure(self, reply: http.Reply, *, publishing: bool = False) -> BotError:
        """For a reply that is not the expected one, and that the service gives no meaning of its own."""
        said = self.quote(reply)
        if reply.status in {401, 403}:
            return self.unauthorized(reply)
        if reply.status == 429:
            return NotSent(f"{said} The bot waits as long as it is asked to.", reply.retry_after_seconds())
        if publishing:
            return Suspect(said) if 400 <= reply.status < 500 else Uncertain(said)
        wait_seconds = reply.retry_after_seconds() if "Retry-After" in reply.headers else 0
        return NotSent(f"{said} If this lasts, check the service's address in .env.", wait_seconds)

    def unauthorized(self, reply: http.Reply) -> Misconfigured:
        return Misconfigured(f"{self.quote(reply)} {self.credentials_advice}")

    def quote(self, reply: http.Reply) -> str:
        """The service's own words, on one line. Some services repeat the token in them."""
        match reply.json():
            case {"error": {"error_user_msg": str(words)}} if words:  # Facebook's, and plainer than its message
                pass
            case {"error": {"message": str(words)}} | {"message": str(words)} | {"error": str(words)}:
                pass
            case _:
                return f"{self.host} answered {reply.status}, without the expected content."
        for secret in filter(None, [self.token, *self.secrets]):
            words = words.replace(secret, "[secret]")
        words = re.sub(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", words)[:300].strip(" .")
        return f"{self.host} answered {reply.status}: {words}."

    def pages(self) -> Iterator[int]:
        """Bounds a loop over the pages of a timeline."""
        yield from range(MAX_PAGES)
        raise NotSent(f"The timeline on {self.host} goes on for more than {MAX_PAGES} pages.")
