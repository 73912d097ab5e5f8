"""What every destination offers, and the ways in which a send can end badly."""

from typing import Protocol

from bot.errors import BotError

ATTEMPT_SECONDS = 180
"""A destination gives up by this long after it starts to connect."""


class NotSent(BotError):
    """Certainly not published. The post goes back into the queue and is tried again later."""


class NeedsPerson(NotSent):
    """Not published, and only a person can clear the cause: signed out, a checkpoint, a block."""


class Refused(BotError):
    """The service will never take this text. The next post takes the slot."""


class Uncertain(BotError):
    """May have been published. It is never sent again without evidence or a person's word."""


class Connection(Protocol):
    """A destination whose login and identity have been checked."""

    def send(self, message: str) -> str:
        """Publish, and return the evidence that it arrived. Any error but `NotSent` or `Refused` means uncertain."""

    def rehearse(self, message: str) -> str:
        """Do all that `send` does short of publishing, and say how far that got."""

    def shows(self, message: str) -> bool:
        """Whether the message can be seen there now. False does not prove that it was never published."""
