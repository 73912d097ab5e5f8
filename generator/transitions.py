"""The characters that follow each context in the corpus, with their counts."""

from dataclasses import dataclass

import numpy as np

from generator.pieces import Pieces
from generator.sampling import Floats, Indices
from trainer.ngram import Contexts
from trainer.vocabulary import END, Ids


@dataclass(frozen=True)
class Options:
    """Every character that each row may take next, row after row."""

    rows: Indices
    places: Indices  # a place in the corpus where this character follows the row's context
    log_counts: Floats


class Transitions:
    def __init__(self, contexts: Contexts, order: int | Ids) -> None:
        self.ids, self.states = contexts.ids, contexts.states(order)
        size = int(self.ids.max()) + 1
        events = self.states[:-1].astype(np.int64) * size + self.ids[1:]
        events, before, counts = np.unique(events, return_index=True, return_counts=True)
        self.places, self.log_counts = before + 1, np.log(counts, dtype=np.float32)
        self.state_starts = (events // size).searchsorted(np.arange(self.states.max() + 2))

    @classmethod
    def of_phrases(cls, contexts: Contexts, pieces: Pieces, size: int) -> Transitions:
        """Contexts of whole pieces, so that any `size` pieces in a row are found in that order in the corpus."""
        piece = np.repeat(np.arange(len(pieces)), np.diff(pieces.ends, prepend=-1))
        places = np.arange(len(piece))
        post_start = np.maximum.accumulate(np.where(contexts.ids == END, places, 0))
        order = places - np.maximum(pieces.ends.take(piece - size, mode="clip"), post_start - 1)
        return cls(contexts, order.clip(1, 250).astype(np.int32))

    def options(self, places: Indices) -> Options:
        first = self.state_starts[self.states[places]]
        counts = self.state_starts[self.states[places] + 1] - first
        rows, row_starts = np.repeat(np.arange(len(places)), counts), counts.cumsum() - counts
        events = np.arange(len(rows)) + (first - row_starts)[rows]
        return Options(rows, self.places[events], self.log_counts[events])
