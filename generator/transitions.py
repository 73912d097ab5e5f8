"""The characters that follow each context in the corpus, with their counts."""

from dataclasses import dataclass

import numpy as np

from generator.pieces import Pieces
from generator.sampling import Floats, Indices
from trainer.grouping import group, spans
from trainer.ngram import Contexts
from trainer.vocabulary import Ids


@dataclass(frozen=True)
class Options:
    """Every character that each row may take next, row after row."""

    rows: Indices
    places: Ids  # a place in the corpus where this character follows the row's context
    log_counts: Floats


class Transitions:
    def __init__(self, contexts: Contexts, order: int | Ids) -> None:
        self.ids, self.states = contexts.ids, contexts.states(order)
        size = int(self.ids.max()) + 1
        events = self.states[:-1].astype(np.int64) * size + self.ids[1:]
        ordered, is_new = group(events)
        counts, before = np.diff(np.flatnonzero(is_new), append=len(events)), ordered[is_new].astype(np.int32)
        self.places, self.log_counts = before + 1, np.log(counts, dtype=np.float32)
        self.state_starts = np.bincount(self.states[before] + 1, minlength=self.states.max() + 2).cumsum(dtype=np.int32)

    @classmethod
    def of_phrases(cls, contexts: Contexts, pieces: Pieces, size: int) -> Transitions:
        """Contexts of whole pieces, so that any `size` pieces in a row are found in that order in the corpus."""
        reach = pieces.ends.take(np.arange(len(pieces)) - size, mode="clip")
        post_start = np.maximum.accumulate(np.where(pieces.kinds == 0, pieces.ends, 0))
        before = np.maximum(reach, post_start - 1).astype(np.int32).repeat(np.diff(pieces.ends, prepend=-1))
        return cls(contexts, (np.arange(len(before), dtype=np.int32) - before).clip(1, 250))

    def options(self, places: Indices) -> Options:
        states = self.states[places]
        rows, events = spans(self.state_starts[states], self.state_starts[states + 1])
        return Options(rows, self.places[events], self.log_counts[events])
