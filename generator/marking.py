"""Finds words again in a text as it was written, so that they can be marked."""

from collections.abc import Collection, Sequence

import regex

from generator.safety.folding import fold, readings, tokens
from trainer.words import UNSPACED, words

WRITTEN_WORD = regex.compile(
    rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]](?:['’‘`ʼ]?[[\p{{L}}\p{{N}}\p{{M}}\p{{Cf}}]--[{UNSPACED}]])*|[{UNSPACED}]\p{{M}}*",
    regex.VERSION1,
)
DISGUISED_WORD = regex.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}.,;:?\"“”()]+")

type Marked = list[tuple[str, bool]]
"""A whole text in order, each stretch with whether it is marked."""


def mark_shared(text: str, other: str, length: int) -> Marked:
    """Marks every run of this many words that the other text has too."""
    placed = [(word, match.span()) for match in WRITTEN_WORD.finditer(text) for word in words(match[0])]
    theirs = words(other)
    return _cut(text, _runs_among(placed, {tuple(theirs[at : at + length]) for at in range(len(theirs))}, length))


def mark_phrase(text: str, phrase: str) -> Marked:
    """Marks what a safety filter reports, which is with any disguise taken off."""
    wanted, matches = tuple(tokens(fold(phrase))), list(DISGUISED_WORD.finditer(text))
    if not wanted:
        return _cut(text, [match.span() for match in regex.finditer(regex.escape(phrase), text)] if phrase else [])
    placed = [(word, match.span()) for match in matches for word in tokens(fold(match[0]))]
    spans = _runs_among(placed, {wanted}, len(wanted))
    apart = (match.span() for match in matches if any(set(way) & set(wanted) for way in readings(match[0])))
    return _cut(text, spans or list(apart))


def _runs_among(
    placed: Sequence[tuple[str, tuple[int, int]]], runs: Collection[tuple[str, ...]], length: int
) -> list[tuple[int, int]]:
    windows = (placed[at : at + length] for at in range(len(placed) - length + 1))
    return [(each[0][1][0], each[-1][1][1]) for each in windows if tuple(word for word, _ in each) in runs]


def _cut(text: str, spans: Sequence[tuple[int, int]]) -> Marked:
    edges = [0]
    for start, end in spans:
        if len(edges) > 1 and start <= edges[-1]:
            edges[-1] = end
        else:
            edges += [start, end]
    bounds = zip(edges, [*edges[1:], len(text)], strict=True)
    return [(text[start:end], bool(at % 2)) for at, (start, end) in enumerate(bounds) if start < end]
