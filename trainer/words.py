"""Text as words, ignoring case, accents, punctuation and spacing. Every comparison of posts goes through this."""

import unicodedata

import regex

# Scripts written without spaces. Each of their characters counts as a word of its own.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
WORD = regex.compile(rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]]+|[{UNSPACED}]", regex.VERSION1)
IGNORED = regex.compile(r"['’‘`ʼ\p{M}\p{Cf}]")


def words(text: str) -> list[str]:
    return WORD.findall(IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold()))


def identity(text: str) -> str:
    """Equal for two posts that a reader would call the same. A post without words is told by its symbols."""
    return "".join(words(text) or text.split())
