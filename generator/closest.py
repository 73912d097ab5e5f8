"""The real post that a text is nearest to, for a person to compare. Words count as in the originality rule."""

from collections.abc import Sequence

import numpy as np

from generator.numbering import numbered
from trainer.words import word_stream, words

MOST_WORDS = 1000  # of the text; bounds the time


class Closest:
    def __init__(self, corpus: Sequence[str]) -> None:
        self._corpus = corpus
        ids, self._numbering = numbered(word_stream(corpus))
        self._owner = (ids == self._numbering.get("")).cumsum(dtype=np.int32)  # the post of each word
        self._places = np.argsort(ids, kind="stable")  # in the corpus, grouped by word
        self._starts = np.concatenate([[0], np.cumsum(np.bincount(ids))])

    def find(self, text: str) -> tuple[str, int] | None:
        """The post that shares the longest run of words, and that run's length. Rare shared words break a tie."""
        longest, rarity = np.zeros(len(self._corpus), np.int32), np.zeros(len(self._corpus))
        before = np.empty(0, np.intp)
        run_ending_before = np.zeros(len(self._owner) + 1, np.int32)
        for word in words(text)[:MOST_WORDS]:
            number = self._numbering.get(word)
            places = before[:0] if number is None else self._places[self._starts[number] : self._starts[number + 1]]
            runs = run_ending_before[places] + 1
            run_ending_before[before + 1] = 0
            run_ending_before[places + 1] = runs
            np.maximum.at(longest, self._owner[places], runs)
            rarity[self._owner[places]] += np.log(len(self._owner) / max(len(places), 1)) if len(places) else 0
            before = places
        if not longest.any():
            return None
        return self._corpus[int(np.where(longest == longest.max(), rarity, -1).argmax())], int(longest.max())
