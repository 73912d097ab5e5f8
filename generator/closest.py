"""The real post that a text is nearest to, for a person to compare. Words count as in the originality rule."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from trainer.words import words

MOST_WORDS = 1000  # of the text; bounds the time


class Closest:
    def __init__(self, corpus: Sequence[str]) -> None:
        self._corpus = corpus
        self._numbering: dict[str, int] = defaultdict(count().__next__)
        posts = [[self._numbering[word] for word in (*words(text), "")] for text in corpus]
        ids = np.fromiter((word for post in posts for word in post), np.int32)
        self._owner = np.repeat(np.arange(len(posts), dtype=np.int32), [len(post) for post in posts])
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
