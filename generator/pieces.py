"""The corpus cut into pieces: words and punctuation marks, each with the space before it."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import chain
from operator import itemgetter

import numpy as np
import regex
from numpy.typing import NDArray

from generator.numbering import numbered
from generator.sampling import Indices
from trainer.vocabulary import END_MARK, Ids
from trainer.words import PIECE, words

# No piece reaches across one of these, and most come up again and again, so each is cut only once.
CHUNK = re.compile(r"\s*(?:[^\s\0]+|\0)|\s+")


@dataclass(frozen=True)
class Pieces:
    """Arrays over every piece of the corpus in order. An end mark, of kind 0, stands before and after each post."""

    text: str
    kinds: Ids  # the same for pieces that differ only in case, apostrophes or the space before them
    names: list[str]  # of each kind
    ends: Indices  # where the piece's last character is in the text
    words_so_far: Ids
    posts: Ids  # an end mark belongs to the post after it

    @classmethod
    def of(cls, text: str) -> Pieces:
        """`text` is the posts with END_MARK around each."""
        chunks = map(itemgetter(0), CHUNK.finditer(text))
        spelled, spellings = numbered(chain.from_iterable(map(cache(PIECE.findall), chunks)))
        spelling_kinds, names = numbered(map(_name, spellings))
        kinds = spelling_kinds[spelled]
        return cls(
            text=text,
            kinds=kinds,
            names=list(names),
            ends=np.array([len(spelling) for spelling in spellings])[spelled].cumsum() - 1,
            words_so_far=np.array([len(words(name)) for name in names])[kinds].cumsum(dtype=np.int32),
            posts=(kinds == 0).cumsum(dtype=np.int32) - 1,
        )

    def __len__(self) -> int:
        return len(self.kinds)

    def matching(self, pattern: str) -> NDArray[np.bool_]:
        """Which pieces have a name that holds the pattern."""
        search = regex.compile(pattern).search
        return np.array([bool(search(name)) for name in self.names])[self.kinds]

    def anchors(self, prefix: str) -> Indices:
        """Places in the text from which a post that starts with `prefix` can go on.

        They are the ends of the same last pieces, else inside a word that starts with the last piece, else, for a
        word that the corpus lacks, after the rarest of its own words.
        """
        kinds, found = self.kinds[:-1], np.arange(len(self) - 1)
        typed = [_name(piece) for piece in PIECE.findall(END_MARK + prefix)]
        numbers = {name: kind for kind, name in enumerate(self.names)}
        for back, name in enumerate(reversed(typed[-2:])):
            narrower = found[kinds[found - back] == numbers.get(name, -1)]
            found = narrower if len(narrower) else found
            if not len(narrower):
                break
        if len(found) < len(kinds):
            return self.ends[found]
        rest = np.array([len(name) - len(typed[-1]) if name.startswith(typed[-1]) else 0 for name in self.names])[kinds]
        if rest.any():
            return (self.ends[:-1] - rest)[rest > 0]
        frequency = np.bincount(kinds)[kinds]
        return self.ends[:-1][frequency == frequency.min()]


def _name(piece: str) -> str:
    return piece.strip(" ").lower().replace("’", "'")
