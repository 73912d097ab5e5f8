"""What every destination offers, and the ways in which a send can end badly."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from bot.errors import BotError, SettingsError

ATTEMPT_SECONDS = 180
"""A destination gives up by this long after it starts to connect."""


class NotSent(BotError):
    """Certainly not published. The post goes back into the queue and is tried again later."""

    def __init__(self, message: str, wait_seconds: float = 0) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


class Suspect(NotSent):
    """Not published, and the cause may be in this text or in the destination. Trying another post will tell."""


class Misconfigured(NotSent):
    """Not published until a person mends something, such as a token. Trying again meanwhile does no harm."""


class NeedsPerson(NotSent):
    """Not published, and no attempt may follow until a person has looked: signed out, a checkpoint, a block."""


class Refused(BotError):
    """The service will never take this text. The next post takes the slot."""


class Uncertain(BotError):
    """May have been published. It is never sent again without evidence or a person's word."""

    def __init__(self, message: str, halt: str | None = None) -> None:
        super().__init__(message)
        self.halt = halt
        """As with `NeedsPerson`, why no attempt may follow."""


class Finding(Enum):
    FOUND = auto()
    ABSENT = auto()
    UNLISTED = auto()  # missing from a list that the service does not promise to be complete
    UNKNOWN = auto()


@dataclass(frozen=True)
class Entry:
    text: str
    time: float


class Connection(Protocol):
    """A destination whose login and identity have been checked.

    A post's `key` is the time of its first attempt in microseconds, and stays the same when it is sent again.
    """

    account: str
    """Names the account for good. An uncertain post is looked for only where it was sent."""

    key_seconds: float = 0
    """For how long the service publishes only one of the posts that have the same key."""

    def send(self, message: str, key: int) -> str:
        """Publish, and return the evidence that it arrived. Any error but `NotSent` or `Refused` means uncertain."""

    def find(self, message: str, key: int) -> Finding:
        """Raises `NotSent` if it cannot look."""

    def timeline(self) -> Iterator[Entry]:
        """The account's posts, newest first, fetched as they are needed. Raises `NotSent` if it cannot look."""

    def rehearse(self, message: str) -> str:
        """Do all that `send` does short of publishing, and say how far that got."""
        return f"reached {self.account}, and stopped before posting."

    def bot_label_advice(self) -> str | None:
        """What to do so that readers know it is a bot, or None if that is in order."""
        return None


def required(value: str | None, name: str, what: str) -> str:
    if not value:
        raise SettingsError(f"{name} is not set. Put {what} in .env.")
    return value
