"""Text as words, ignoring case, accents, punctuation and spacing. Every comparison of posts goes through this."""

import unicodedata
from functools import lru_cache

import regex

# Scripts written without spaces. Each of their characters counts as a word of its own.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
WORD = regex.compile(rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]]+|[{UNSPACED}]", regex.VERSION1)
IGNORED = regex.compile(r"['’‘`ʼ\p{M}\p{Cf}]")

FULL_STOPS = ".!?…。！？"
SPACED_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}_]--[{UNSPACED}]]"
# "don't", "6.006", "anti-war" and "#help" are one piece each, and so are "..." and an emoji with its modifiers.
PIECE = regex.compile(
    rf"\s*(?:[#@$]?{SPACED_LETTER}+(?:(?:['’^/-]|[.,:](?=\d)){SPACED_LETTER}+)*|[{FULL_STOPS}]+|[:;]-?[()DP](?!\w)|\X)",
    regex.VERSION1,
)


@lru_cache(maxsize=16_384)  # each filter asks again
def words(text: str) -> tuple[str, ...]:
    return tuple(WORD.findall(IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())))


def identity(text: str) -> str:
    """Equal for two posts that a reader would call the same. A post without words is told by its symbols."""
    return "".join(words(text) or text.split())
