"""A character n-gram model of any order, as a suffix array over the corpus read backwards.

Sorted by the text that comes before them, positions with the same context are neighbours, for every length of
context at once. The characters found at those positions are the maximum-likelihood distribution.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pydivsufsort import divsufsort, kasai

from trainer.model_file import ModelFile
from trainer.vocabulary import END, Ids, Vocabulary

MAX_ORDER = 20
REPEATED_SHARE = 0.25  # gives order 11 for 800,000 characters of English
DISCOUNT = 0.85


@dataclass(frozen=True)
class Contexts:
    """Position p stands for the text up to and including ids[p], back to the start of its post at most."""

    ids: Ids
    by_context: Ids  # every position, sorted by that text read backwards
    shared: NDArray[np.uint8]  # how many characters each of those shares with the one before; 255 for all of them

    @classmethod
    def of(cls, ids: Ids) -> "Contexts":
        backwards = ids[::-1].astype(np.min_scalar_type(ids.max()))
        suffixes = divsufsort(backwards)
        by_context = (len(ids) - 1 - suffixes).astype(np.int32)
        shared = np.roll(kasai(backwards, suffixes), 1)
        positions = np.arange(len(ids), dtype=np.int32)
        into_post = positions - np.maximum.accumulate(np.where(ids == END, positions, 0))
        shared[shared > into_post[by_context]] = 255
        return cls(ids, by_context, shared.clip(max=255).astype(np.uint8))

    def states(self, order: int | Ids) -> Ids:
        """For each position, a number that it shares with those that have the same last `order` characters.

        The order may be given for each position.
        """
        orders = np.broadcast_to(order, self.ids.shape)[self.by_context]
        starts_a_state = (self.shared < orders) | (orders != np.roll(orders, 1))
        starts_a_state[0] = False
        states = np.empty(len(self.ids), np.int32)
        states[self.by_context] = np.cumsum(starts_a_state, dtype=np.int32)
        return states

    def fitting_order(self) -> int:
        """The highest order at which contexts still recur often enough to offer a choice."""
        return max(1, min(int(np.quantile(self.shared, 1 - REPEATED_SHARE)), MAX_ORDER))


@dataclass(frozen=True)
class Ngram:
    vocabulary: Vocabulary
    contexts: Contexts
    order: int  # characters of context

    @classmethod
    def fit(cls, texts: Sequence[str], order: int | None = None) -> "Ngram":
        vocabulary = Vocabulary.of(texts)
        contexts = Contexts.of(vocabulary.encode_posts(texts))
        return cls(vocabulary, contexts, order or contexts.fitting_order())

    def nats_per_char(self, texts: Sequence[str]) -> float:
        """With interpolated Kneser-Ney smoothing, since maximum likelihood gives any new text an infinite loss."""
        known = len(self.contexts.ids) - 1
        both = Contexts.of(np.concatenate([self.contexts.ids[:-1], self.vocabulary.encode_posts(texts)]))
        following, size = both.ids[1:], len(self.vocabulary)
        probability = np.full(len(following) - known, 1 / size)
        longer = both.states(0)
        for order in range(self.order + 1):
            states, longer = longer[:-1], both.states(order + 1)
            events = states.astype(np.int64) * size + following
            counted = events[:known]
            if order < self.order:  # an event counts once for each longer context that it follows
                _, first = np.unique(longer[:known].astype(np.int64) * size + following[:known], return_index=True)
                counted = counted[first]
            seen, counts = np.unique(counted, return_counts=True)
            total = np.bincount(seen // size, counts, len(both.ids))[states[known:]]
            kinds = np.bincount(seen // size, None, len(both.ids))[states[known:]]
            place = seen.searchsorted(events[known:]).clip(max=len(seen) - 1)
            kept = np.where(seen[place] == events[known:], counts[place] - DISCOUNT, 0)
            probability = np.where(total, (kept + DISCOUNT * kinds * probability) / total.clip(min=1), probability)
        return float(-np.log(probability).mean())

    def to_file(self) -> ModelFile:
        settings = {"characters": self.vocabulary.characters, "order": self.order}
        return ModelFile("ngram", settings, vars(self.contexts))

    @classmethod
    def from_file(cls, file: ModelFile) -> "Ngram":
        return cls(Vocabulary(file.settings["characters"]), Contexts(**file.arrays), file.settings["order"])
