"""Writing many posts at once, a character at a time."""

from collections.abc import Callable

import numpy as np

from generator.sampling import Indices
from trainer.models import Predictor
from trainer.vocabulary import END, Ids, Vocabulary

Step = Callable[[Indices, int], Ids]
"""Given the rows that are still being written and how many characters they have, the next character of each."""


def read_start(predictor: Predictor, start: Ids, count: int) -> Ids:
    """Reads all but the last token of `start` into every row, and returns that one for each."""
    for token in start[:-1]:
        predictor.read(np.arange(count), np.full(count, token))
    return np.full(count, start[-1])


def write_characters(
    step: Step, limits: Indices, vocabulary: Vocabulary, prefix: str, *, keep_unfinished: bool = False
) -> list[str | None]:
    """A row that reaches its limit without ending gives None, unless unfinished ones are kept."""
    written = np.zeros((len(limits), limits.max()), np.int32)
    sizes = limits.copy() if keep_unfinished else np.full(len(limits), -1)
    rows = np.arange(len(limits))
    for size in range(limits.max()):
        ids = written[rows, size] = step(rows, size)
        sizes[rows[ids == END]] = size
        rows = rows[(ids != END) & (limits[rows] > size + 1)]
        if not len(rows):
            break
    return [
        None if size < 0 else (prefix + vocabulary.decode(ids[:size])).strip()
        for ids, size in zip(written, sizes, strict=True)
    ]
