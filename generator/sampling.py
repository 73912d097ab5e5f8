"""What every sampler offers, and the settings they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices = NDArray[np.intp]
Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Style:
    temperature: float | None = None  # None for the sampler's own default, 0 for greedy
    prefix: str = ""


class Sampler(Protocol):
    batch_size: int = 500

    def draw(self, lengths: Indices, speakers: Sequence[str], rng: np.random.Generator) -> list[str | None]:
        """One post for each length, which is an aim in characters. None for a post that found no ending.

        Each has a speaker, or "" for nobody in particular.
        """


def draw_raw(sampler: Sampler, count: int, rng: np.random.Generator, speaker: str = "") -> list[str]:
    """`count` posts from a raw sampler, which ends a post when it likes, or else at about 600 characters."""
    sizes = [min(sampler.batch_size, count - start) for start in range(0, count, sampler.batch_size)]
    return [text or "" for size in sizes for text in sampler.draw(np.full(size, 400), [speaker] * size, rng)]


def longest_allowed(lengths: Indices) -> Indices:
    """A post that has not ended by this many characters is given up."""
    return lengths * 3 // 2 + 20


def ending_bonus(progress: Floats) -> Floats:
    """What to add to the end mark's logit, given the share of its length that a post has reached."""
    return np.clip((progress - 0.7) * 20, -6, 8)


def add_noise(scores: Floats, temperature: float, rng: np.random.Generator) -> Floats:
    """The highest of the results is a draw from softmax(scores / temperature), and at 0 simply the best."""
    return scores - temperature * np.log(rng.standard_exponential(scores.shape, np.float32) + 1e-20)


def best_of_each(rows: Indices, scores: Floats) -> Indices:
    """The index of each row's highest score. `rows` is sorted, and has the row of each score."""
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    tops = np.flatnonzero(scores == np.maximum.reduceat(scores, starts).repeat(np.diff(starts, append=len(rows))))
    return tops[tops.searchsorted(starts)]


def best_of(finished: ArrayLike, merits: Floats, tries: int) -> Indices:
    """The index of the best finished try in each group of `tries` neighbours."""
    return np.arange(0, len(merits), tries) + np.where(finished, merits, -np.inf).reshape(-1, tries).argmax(1)
