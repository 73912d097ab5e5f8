"""Interpolated, modified Kneser-Ney smoothing (Chen and Goodman, 1998), on sorted arrays.

An event is a context and the character after it. An event of one order is a context of the next, so each is known by
its place in that order's table. A context reaches back to the start of its post at most.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from trainer.vocabulary import END, Ids

Numbers = NDArray[np.int64]
Shares = NDArray[np.float64]
UNSEEN = -1  # as an index, it finds the neutral entry at the end of each table
EVIDENCE_BANDS = (2, 3, 6)  # of how often a context was seen


@dataclass(frozen=True)
class Table:
    """The events of one order."""

    keys: Numbers  # context * size + character, sorted
    kept: Shares  # of the probability, for each event
    passed_on: Shares  # to the order below, for each context
    bands: NDArray[np.int8]  # for each context

    @classmethod
    def of(cls, keys: Numbers, counts: Numbers, size: int, context_count: int) -> "Table":
        contexts = keys // size
        frequency = np.bincount(counts.clip(max=5), minlength=6)[1:5] + 1  # of the counts 1 to 4
        ratio, count = frequency[0] / (frequency[0] + 2 * frequency[1]), np.arange(1, 4)
        by_count = np.clip(count - (count + 1) * ratio * frequency[1:] / frequency[:-1], 0.1, count - 0.01)
        discounts = by_count[counts.clip(max=3) - 1]
        totals = np.bincount(contexts, counts, context_count + 1)
        passed_on = np.where(totals, np.bincount(contexts, discounts, context_count + 1) / totals.clip(min=1), 1)
        kept = np.append((counts - discounts) / totals[contexts], 0)
        return cls(keys, kept, passed_on, np.digitize(totals, EVIDENCE_BANDS).astype(np.int8))


class Smoothed:
    def __init__(self, ids: Ids, size: int, order: int) -> None:
        self.size = size
        self.tables: list[Table] = []
        following = ids[1:]
        contexts, context_count = np.zeros(len(following), np.int64), 1
        keys, events = self._events(contexts, following)
        for length in range(order + 1):
            contexts = _as_contexts(np.roll(events, 1), ids[:-1], length)
            if length == order:
                contexts[:] = UNSEEN
            longer_keys, longer = self._events(contexts, following)
            # An event counts once for each longer one that it is part of, and wherever there is no longer one.
            parts = np.zeros(len(longer_keys) + 1, np.int64)
            parts[longer] = events
            counted = np.concatenate([parts[:-1], events[(longer == UNSEEN) & (events != UNSEEN)]])
            self.tables.append(Table.of(keys, np.bincount(counted), size, context_count))
            keys, events, context_count = longer_keys, longer, len(keys)
            if not len(keys):
                break

    def read(self, ids: Ids) -> tuple[Shares, Numbers]:
        """The probability of each character after the first, and the `evidence` behind it."""
        contexts = np.zeros((len(ids) - 1, len(self.tables) + 1), np.int32)
        probabilities = np.full(len(contexts), 1 / self.size)
        for length, table in enumerate(self.tables):
            events = self._find(table, contexts[:, length], ids[1:])
            probabilities = table.kept[events] + table.passed_on[contexts[:, length]] * probabilities
            contexts[:, length + 1] = _as_contexts(np.roll(events, 1), ids[:-1], length)
        return probabilities, self.evidence(contexts[:, :-1])

    def advance(self, contexts: Ids, ids: Ids) -> Ids:
        """(rows, orders) contexts, after one more character in each row. Any contexts will do before an END."""
        result = np.zeros_like(contexts)
        for length, (table, _) in enumerate(pairwise(self.tables)):
            result[:, length + 1] = _as_contexts(self._find(table, contexts[:, length], ids), ids, length)
        return result

    def predict(self, contexts: Ids) -> Shares:
        """(rows, size) probabilities."""
        probabilities = np.full((len(contexts), self.size), 1 / self.size)
        for table, column in zip(self.tables, contexts.T.astype(np.int64), strict=True):
            first = table.keys.searchsorted(column * self.size)
            counts = table.keys.searchsorted((column + 1) * self.size) - first
            rows = np.repeat(np.arange(len(column)), counts)
            events = np.arange(len(rows)) + (first - counts.cumsum() + counts)[rows]
            probabilities *= table.passed_on[column, None]
            probabilities[rows, table.keys[events] % self.size] += table.kept[events]
        return probabilities

    def evidence(self, contexts: Ids) -> Numbers:
        """A small number for each row, made of the length of its longest known context and how often that was seen."""
        result = np.zeros(len(contexts), np.int64)
        for length, (table, column) in enumerate(zip(self.tables, contexts.T, strict=True)):
            result = np.where(column == UNSEEN, result, length * (len(EVIDENCE_BANDS) + 1) + table.bands[column])
        return result

    def _events(self, contexts: Numbers, following: Ids) -> tuple[Numbers, Numbers]:
        events, seen = np.full(len(contexts), UNSEEN), contexts != UNSEEN
        keys, events[seen] = np.unique(contexts[seen] * self.size + following[seen], return_inverse=True)
        return keys, events

    def _find(self, table: Table, contexts: Ids, following: Ids) -> Numbers:
        keys = contexts.astype(np.int64) * self.size + following
        places = table.keys.searchsorted(keys)
        return np.where(table.keys.take(places, mode="clip") == keys, places, UNSEEN)


def _as_contexts(events: Numbers, last: Ids, length: int) -> Numbers:
    return np.where((last == END) & (length > 0), UNSEEN, events)
