"""The checks on a text that a person typed or picked, the same for `bot queue` and the review page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.delivery.choosing import Denied, Rules
from bot.errors import BotError
from bot.queue.posts import Post

type Marked = list[tuple[str, bool]]
"""A whole text in order, each stretch with whether it is marked."""


@dataclass(frozen=True)
class Comparison:
    post: Marked
    real: Marked
    longest_run: int  # words


class Reader(Protocol):
    """What takes the generator's code, which only the command line may import."""

    def prepare(self) -> None:
        """Indexes the corpus now, so that no later call waits for that."""

    def denied(self) -> Denied: ...

    def is_copy(self, text: str) -> bool:
        """By the originality rule, against every post that was ever imported."""

    def compare(self, text: str) -> Comparison | None:
        """With the closest real post. None if none shares a word."""

    def mark(self, text: str, phrase: str) -> Marked:
        """Marks the words that a safety filter reported."""

    def repeats(self, text: str, taken: Sequence[str]) -> bool:
        """Whether a refill would turn it away as a repeat of one of these."""


def vet(rules: Rules, reader: Reader, post: Post) -> None:
    """Raises `BotError` with what to change."""
    if objection := rules.objection(post):
        remedy = "Reword it, or change deny.txt." if rules.denied(post.text) else "Shorten it."
        raise BotError(f"This text cannot go out ({objection}). {remedy}")
    refuse_copy(reader, post)


def refuse_copy(reader: Reader, post: Post) -> None:
    if reader.is_copy(post.text):
        raise BotError("This text is too close to a real post, whose author could be recognised by it. Reword it.")
