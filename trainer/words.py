"""Text as words, ignoring case, accents, punctuation and spacing. Every comparison of posts goes through this."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain

import regex

# Scripts written without spaces. Each of their characters counts as a word of its own.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
ROLE = regex.compile(rf"(?P<ignored>['’‘`ʼ\p{{M}}\p{{Cf}}])|(?P<word>[{UNSPACED}])|(?P<letter>[\p{{L}}\p{{N}}])")

FULL_STOPS = ".!?…。！？"
SPACED_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}_]--[{UNSPACED}]]"
# "don't", "6.006", "anti-war" and "#help" are one piece each, and so are "..." and an emoji with its modifiers.
PIECE = regex.compile(
    rf"\s*(?:[#@$]?{SPACED_LETTER}+(?:(?:['’^/-]|[.,:](?=\d)){SPACED_LETTER}+)*|[{FULL_STOPS}]+|[:;]-?[()DP](?!\w)|\X)",
    regex.VERSION1,
)


class Translation(dict[int, str]):
    """A table for `str.translate` that asks a function about each character once."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self.function = function

    def __missing__(self, point: int) -> str:
        return self.setdefault(point, self.function(chr(point)))


def _spaced(character: str) -> str:
    role = match.lastgroup if (match := ROLE.match(character)) else None
    return {"ignored": "", "word": f" {character} ", "letter": character, None: " "}[role]


SPACING = Translation(_spaced)  # leaves only words and spaces, six times as fast as a search for the words


@lru_cache(maxsize=16_384)  # each filter asks again
def words(text: str) -> tuple[str, ...]:
    return tuple(unicodedata.normalize("NFKD", text).casefold().translate(SPACING).split())


def word_stream(texts: Iterable[str]) -> Iterator[str]:
    """The words of each text, with "" after each."""
    return chain.from_iterable((*words(text), "") for text in texts)


def identity(text: str) -> str:
    """Equal for two posts that a reader would call the same. A post without words is told by its symbols."""
    return "".join(words(text) or text.split())
