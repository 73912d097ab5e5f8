"""Finding listed words and phrases in a post as whole words, however they are spaced or stretched."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from generator.safety.folding import fold

STRETCHED = re.compile(r"([^\W\d])\1\1")
REPEATS = re.compile(r"(.)\1+")
HASHTAG = re.compile(r"#(\w{6,80})")
# Shorter entries turn up inside innocent words too often.
SHORTEST_INSIDE_HASHTAG = 5


class Hit[Label](NamedTuple):
    start: int
    end: int
    label: Label
    words: str


class Phrases[Label]:
    """Entries are compared without their spaces, so "s l u r", "sl-ur" and "twowords" all match.

    That alone would find "penis" in "the pen is", so a run that is spaced differently from its entry does not count
    when `is_ordinary` accepts every piece of it.
    """

    def __init__(self, entries: Iterable[tuple[Sequence[str], Label]], is_ordinary: Callable[[str], bool]) -> None:
        self._is_ordinary = is_ordinary
        self._entries: dict[str, list[tuple[list[str], Label]]] = {}
        for words, label in entries:
            self._entries.setdefault("".join(words).replace("'", ""), []).append((list(words), label))
        self._keys = sorted(self._entries)
        self._openings = {key[:length] for key in self._keys for length in (1, 2, 3, 4)}
        self._squeezed: dict[str, list[str]] = {}
        for word in {word for listed in self._entries.values() for words, _ in listed for word in words}:
            self._squeezed.setdefault(REPEATS.sub(r"\1", word), []).append(word)

    def find(self, tokens: list[str]) -> Iterator[Hit[Label]]:
        """Every match in one reading of a post, overlapping ones too."""
        if STRETCHED.search(" ".join(tokens)):
            tokens = [self._unstretched(token) for token in tokens]
        for start, run in enumerate(tokens):
            end = start + 1
            while run[:4] in self._openings and self._begins_an_entry(run):
                for words, label in self._entries.get(run, ()):
                    pieces = tokens[start:end]
                    if pieces == words or not all(map(self._is_ordinary, pieces)):
                        yield Hit(start, end, label, " ".join(words))
                if end == len(tokens):
                    break
                run += tokens[end].lstrip("'")
                end += 1

    def find_in_hashtags(self, text: str) -> Iterator[Hit[Label]]:
        """Matches inside hashtags, which have no spaces to mark where a word ends."""
        for tag in HASHTAG.findall(fold(text)) if "#" in text else ():
            if not self._is_ordinary(tag):
                yield from (hit for hit in self.find(list(tag)) if hit.end - hit.start >= SHORTEST_INSIDE_HASHTAG)

    def _begins_an_entry(self, run: str) -> bool:
        at = bisect_left(self._keys, run)
        return at < len(self._keys) and self._keys[at].startswith(run)

    def _unstretched(self, token: str) -> str:
        if not STRETCHED.search(token):
            return token
        fitting = [word for word in self._squeezed.get(REPEATS.sub(r"\1", token), ()) if _is_within(word, token)]
        return max(fitting, key=len, default=token)


def _is_within(word: str, stretched: str) -> bool:
    """Stretching only adds letters: "asss" is "ass", but "aaas" is not."""
    letters = iter(stretched)
    return all(letter in letters for letter in word)
