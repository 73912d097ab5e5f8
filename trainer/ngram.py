"""A character n-gram model of any order, as a suffix array over the corpus read backwards.

Sorted by the text that comes before them, positions with the same context are neighbours, for every length of
context at once. The characters found at those positions are the maximum-likelihood distribution.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from pydivsufsort import divsufsort, kasai

from trainer.model_file import ModelFile
from trainer.smoothing import NgramPredictor, Table, count_tables, read
from trainer.vocabulary import END, Ids, Vocabulary

MAX_ORDER = 20
REPEATED_SHARE = 0.25  # gives order 11 for the 3,500 MIT confessions


@dataclass(frozen=True)
class Contexts:
    """Position p stands for the text up to and including ids[p], back to the start of its post at most."""

    ids: Ids
    by_context: Ids  # every position, sorted by that text read backwards
    shared: NDArray[np.uint8]  # how many characters each of those shares with the one before; 255 for all of them

    @classmethod
    def of(cls, ids: Ids) -> "Contexts":
        backwards, into_post = _narrow(ids[::-1]), _as_bytes(_distances_into_post(ids))
        del ids  # sorting is the peak of memory
        suffixes = divsufsort(backwards)
        shared = np.roll(_as_bytes(kasai(backwards, suffixes)), 1)
        by_context = np.subtract(len(suffixes) - 1, suffixes, out=suffixes)
        shared[shared > into_post[by_context]] = 255
        return cls(backwards[::-1].astype(np.int32), by_context, shared)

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
    def fit(cls, texts: Sequence[str], order: int | None = None, alphabet: str = "full") -> "Ngram":
        vocabulary = Vocabulary.of(texts, alphabet)
        contexts = Contexts.of(vocabulary.encode_posts(texts))
        return cls(vocabulary, contexts, order or contexts.fitting_order())

    @cached_property
    def _tables(self) -> list[Table]:
        return list(self._smoothed())

    def _smoothed(self) -> Iterator[Table]:
        """Maximum likelihood would give any new text an infinite loss."""
        return count_tables(self.contexts.ids, len(self.vocabulary), self.order)

    def predictor(self, speakers: Sequence[str]) -> NgramPredictor:
        return NgramPredictor(self._tables, len(speakers))

    def nats_per_char(self, texts: Sequence[str], speakers: Mapping[str, str] | None = None) -> float:
        probabilities, _ = read(self._smoothed(), self.vocabulary.encode_posts(texts))
        return self.vocabulary.per_character(float(-np.log(probabilities).sum()), texts)

    def to_file(self) -> ModelFile:
        settings = {"vocabulary": self.vocabulary.to_settings(), "order": self.order}
        return ModelFile("ngram", settings, vars(self.contexts) | {"ids": _narrow(self.contexts.ids)})

    @classmethod
    def from_file(cls, file: ModelFile) -> "Ngram":
        vocabulary = Vocabulary.from_settings(file.settings["vocabulary"])
        contexts = Contexts(file.arrays["ids"].astype(np.int32), file.arrays["by_context"], file.arrays["shared"])
        return cls(vocabulary, contexts, file.settings["order"])


def _narrow(ids: Ids) -> NDArray[np.integer]:
    return ids.astype(np.min_scalar_type(ids.max()))


def _as_bytes(counts: Ids) -> NDArray[np.uint8]:
    return counts.clip(max=255, out=counts).astype(np.uint8)


def _distances_into_post(ids: Ids) -> Ids:
    ends = np.flatnonzero(ids == END).astype(np.int32)
    return np.arange(len(ids), dtype=np.int32) - ends.repeat(np.diff(ends, append=len(ids)))
