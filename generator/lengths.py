"""Lengths like the corpus's. Filters pass short posts more easily, so each band of lengths gets a quota."""

from collections.abc import Sequence

import numpy as np

from generator.sampling import Indices

# Beyond these, a post is a single word or has too many joins to make sense.
SHORTEST_QUANTILE, LONGEST_QUANTILE = 0.02, 0.87
LONGEST = 600
BANDS = 8
NARROWEST_BAND = 1.2  # its longest over its shortest. No sampler can aim more finely, so most samples would be wasted.


class Lengths:
    def __init__(self, corpus: Sequence[str], count: int, rng: np.random.Generator, extra: int = 0) -> None:
        """`extra` characters, those of a prefix, are added to each."""
        quantiles = (np.arange(count) + rng.random(count)) / count * (LONGEST_QUANTILE - SHORTEST_QUANTILE)
        real = np.array([len(text) for text in corpus]).clip(max=LONGEST) + extra
        self._aims = np.quantile(real, SHORTEST_QUANTILE + quantiles).astype(np.intp)
        edges: list[float] = []
        for edge in np.quantile(real, np.linspace(SHORTEST_QUANTILE, LONGEST_QUANTILE, BANDS + 1)[1:-1]):
            if not edges or edge >= NARROWEST_BAND * edges[-1]:
                edges.append(edge)
        self._edges = np.array(edges)
        self._bands = self._edges.searchsorted(self._aims)
        self._room = np.bincount(self._bands, minlength=BANDS)

    def aims(self, count: int, rng: np.random.Generator) -> Indices:
        """Lengths to aim at, from the bands that have room."""
        weights = self._room[self._bands] / np.bincount(self._bands)[self._bands]
        return rng.choice(self._aims, count, p=weights / weights.sum())

    def has_room(self, text: str) -> bool:
        return bool(self._room[self._edges.searchsorted(len(text))])

    def take(self, text: str) -> None:
        """If its own band is full, it takes the place of a post in the emptiest."""
        self._room[self._edges.searchsorted(len(text)) if self.has_room(text) else self._room.argmax()] -= 1
