"""Faults of form that give a generated post away."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import regex

from trainer.words import words as split_words

CLOSERS = {"(": ")", "[": "]", "{": "}", "“": "”", "«": "»", "„": "“”", "（": "）", "「": "」", "『": "』", "《": "》"}
BRACKET = re.compile("[" + re.escape("".join([*CLOSERS, *CLOSERS.values(), '"'])) + "]")
# Each pattern starts with its mark and then looks back, which lets the search skip to the marks.
NOT_A_BRACKET = re.compile(r"[:;=](?:(?<![^\s.!?].)['-]?[()]+|(?<=[^\W\d][:;])-?[()]+(?!\w))")  # :) and :-(
SINGLE_OPENING = re.compile(r"['‘](?<![^\s(].)(?=[^\W\d])(?!(?:em|cause|til|bout)\b)")
SINGLE_CLOSING = re.compile(r"['’](?:(?<=[^\ss].)(?!\w)|(?<=s.)(?=[.,!?]|$))")
DANGLING_END = regex.compile(r"[\w\s][,;:\-–—，、：]$")
REFERENCE = re.compile(r"[#@] ?\d{2,}|^#\d")
LOOP_WORDS = 4


def has_unclosed_pair(text: str) -> bool:
    text = NOT_A_BRACKET.sub(" ", text)
    awaited: list[str] = []
    for match in BRACKET.finditer(text):
        mark, before, after = match[0], text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        if awaited and mark in awaited[-1] and before.strip() and before != '"':
            awaited.pop()
        elif mark in CLOSERS or (mark == '"' and after.strip()):
            awaited.append(CLOSERS.get(mark, mark))
        else:
            return True
    return bool(awaited) or len(SINGLE_OPENING.findall(text)) != len(SINGLE_CLOSING.findall(text))


def ends_in_mid_air(text: str) -> bool:
    return bool(DANGLING_END.search(text[-3:]))


def cites_a_post(text: str) -> bool:
    """A number such as #1041 would point at someone's real confession."""
    return bool(REFERENCE.search(text))


def are_single_words(corpus: Sequence[str]) -> bool:
    """Such as a list of names, where a new word is the whole point."""
    sample = corpus[:: len(corpus) // 200 + 1]
    return sum(len(split_words(text)) == 1 for text in sample) > 0.8 * len(sample)


def loops(words: Sequence[str]) -> bool:
    """Whether a run of four words comes twice, or a pair of them four times."""
    pairs = Counter(pairwise(words))
    if pairs.total() - len(pairs) < 3:  # either loop repeats at least this many pairs
        return False
    return max(pairs.values()) > 3 or max(Counter(runs(words, LOOP_WORDS)).values()) > 1


def runs(words: Sequence[str], length: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(length)), strict=False))
