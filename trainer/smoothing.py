"""Interpolated, modified Kneser-Ney smoothing (Chen and Goodman, 1998), on sorted arrays.

An event is a context and the character after it. An event of one order is a context of the next, so each is known by
its place in that order's table. A context reaches back to the start of its post at most.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trainer.grouping import group, spans
from trainer.models import LogShares, Rows
from trainer.vocabulary import END, Ids

Numbers = NDArray[np.int64]
Shares = NDArray[np.float64]
UNSEEN = -1  # as an index, it finds the neutral entry at the end of each table
EVIDENCE_BANDS = (2, 3, 6)  # of how often a context was seen


@dataclass(frozen=True)
class Table:
    """The events of one order."""

    length: int  # of its contexts
    size: int  # of the vocabulary
    keys: Numbers  # context * size + character, sorted
    kept: Shares  # of the probability, for each event
    passed_on: Shares  # to the order below, for each context
    bands: NDArray[np.int8]  # for each context

    @classmethod
    def of(cls, length: int, size: int, keys: Numbers, counts: Numbers, context_count: int) -> "Table":
        contexts = keys // size
        frequency = np.bincount(counts.clip(max=5), minlength=6)[1:5] + 1  # of the counts 1 to 4
        ratio, count = frequency[0] / (frequency[0] + 2 * frequency[1]), np.arange(1, 4)
        by_count = np.clip(count - (count + 1) * ratio * frequency[1:] / frequency[:-1], 0.1, count - 0.01)
        discounts = by_count[counts.clip(max=3) - 1]
        totals = np.bincount(contexts, counts, context_count + 1)
        passed_on = np.where(totals, np.bincount(contexts, discounts, context_count + 1) / totals.clip(min=1), 1)
        kept = np.append((counts - discounts) / totals[contexts], 0)
        return cls(length, size, keys, kept, passed_on, np.digitize(totals, EVIDENCE_BANDS).astype(np.int8))

    def find(self, contexts: Ids, following: Ids) -> Ids:
        keys = contexts.astype(np.int64) * self.size + following
        places = self.keys.searchsorted(keys)
        return np.where(self.keys.take(places, mode="clip") == keys, places, UNSEEN).astype(np.int32)

    def evidence(self, contexts: Ids, shorter: Numbers) -> Numbers:
        """A small number for each, made of the length of its longest known context and how often that was seen."""
        return np.where(contexts == UNSEEN, shorter, self.length * (len(EVIDENCE_BANDS) + 1) + self.bands[contexts])


def count_tables(ids: Ids, size: int, order: int) -> Iterator[Table]:
    """From order 0 up. Together they take 200 bytes for each character, so keep them only to sample from."""
    following = ids[1:]
    contexts, context_count = np.zeros(len(following), np.int32), 1
    keys, events = _events(contexts, following, size)
    for length in range(order + 1):
        contexts = _as_contexts(np.roll(events, 1), ids[:-1], length)
        if length == order:
            contexts[:] = UNSEEN
        longer_keys, longer = _events(contexts, following, size)
        # An event counts once for each longer one that it is part of, and wherever there is no longer one.
        parts = np.zeros(len(longer_keys) + 1, np.int32)
        parts[longer] = events
        counted = np.concatenate([parts[:-1], events[(longer == UNSEEN) & (events != UNSEEN)]])
        yield Table.of(length, size, keys, np.bincount(counted), context_count)
        keys, events, context_count = longer_keys, longer, len(keys)
        if not len(keys):
            return


def read(tables: Iterable[Table], ids: Ids) -> tuple[Shares, Numbers]:
    """The probability of each character after the first, and the evidence behind it."""
    contexts, evidence = np.zeros(len(ids) - 1, np.int32), np.zeros(len(ids) - 1, np.int64)
    probabilities = np.ones(len(contexts))
    for table in tables:
        events, below = table.find(contexts, ids[1:]), probabilities if table.length else 1 / table.size
        probabilities = table.kept[events] + table.passed_on[contexts] * below
        evidence = table.evidence(contexts, evidence)
        contexts = _as_contexts(np.roll(events, 1), ids[:-1], table.length)
    return probabilities, evidence


class NgramPredictor:
    def __init__(self, tables: Sequence[Table], count: int) -> None:
        self.tables, self.contexts = tables, np.zeros((len(tables), count), np.int32)  # any will do before an END

    def read(self, rows: Rows, ids: Ids) -> LogShares:
        for table, contexts in zip(self.tables, self.contexts[:-1, rows], strict=False):
            self.contexts[table.length + 1, rows] = _as_contexts(table.find(contexts, ids), ids, table.length)
        size = self.tables[0].size
        probabilities = np.full((len(rows), size), 1 / size)
        for table, contexts in zip(self.tables, self.contexts[:, rows].astype(np.int64), strict=True):
            first = table.keys.searchsorted(contexts * size)
            owners, events = spans(first, table.keys.searchsorted((contexts + 1) * size))
            probabilities *= table.passed_on[contexts, None]
            probabilities[owners, table.keys[events] % size] += table.kept[events]
        return np.asarray(np.log(probabilities))

    def evidence(self, rows: Rows) -> Numbers:
        result = np.zeros(len(rows), np.int64)
        for table, contexts in zip(self.tables, self.contexts[:, rows], strict=True):
            result = table.evidence(contexts, result)
        return result


def _events(contexts: Ids, following: Ids, size: int) -> tuple[Numbers, Ids]:
    """The distinct keys, and the place of each character's among them."""
    events, seen = np.full(len(contexts), UNSEEN, np.int32), np.flatnonzero(contexts != UNSEEN)
    keys = (contexts.astype(np.int64) * size + following).take(seen)
    order, is_new = group(keys)
    events[seen.take(order)] = is_new.cumsum(dtype=np.int32) - 1
    return keys.take(order[is_new]), events


def _as_contexts(events: Ids, last: Ids, length: int) -> Ids:
    return np.where((last == END) & (length > 0), UNSEEN, events)
