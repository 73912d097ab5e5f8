"""Sampling token by token from a model's own predictions, with nothing to hold it to real words."""

from collections.abc import Sequence

import numpy as np

from generator.characters import read_start, write_characters
from generator.sampling import Indices, Sampler, Style, add_noise, ending_bonus, longest_allowed
from trainer.models import Predicting
from trainer.vocabulary import END, END_MARK, UNKNOWN, Ids

TEMPERATURE = 0.8
# Each step has a fixed cost, which many rows share. A vocabulary of words has room for fewer.
MOST_ROWS, MOST_SCORES = 1500, 10_000_000


class Plain(Sampler):
    def __init__(self, model: Predicting, style: Style, *, raw: bool) -> None:
        """Unless raw, it is drawn to end a post near the length aimed at."""
        self.model, self.vocabulary, self.raw = model, model.vocabulary, raw
        self.temperature = TEMPERATURE if style.temperature is None else style.temperature
        self.prefix = style.prefix.rstrip(" ") if self.vocabulary.is_words else style.prefix
        self.batch_size = min(MOST_ROWS, MOST_SCORES // len(self.vocabulary))
        self.token_sizes = np.array([len(token) for token in self.vocabulary.tokens])

    def draw(self, lengths: Indices, speakers: Sequence[str], rng: np.random.Generator) -> list[str | None]:
        predictor, limits = self.model.predictor(speakers), longest_allowed(lengths)
        last = read_start(predictor, self.vocabulary.encode(END_MARK + self.prefix), len(lengths))
        sizes = np.full(len(lengths), len(self.prefix))

        def step(rows: Indices, _: int) -> Ids:
            scores = predictor.read(rows, last[rows])
            scores[:, UNKNOWN] = -np.inf
            if not self.raw:
                scores[:, END] += ending_bonus(sizes[rows] / lengths[rows])
            last[rows] = add_noise(scores, self.temperature, rng).argmax(1)
            sizes[rows] += self.token_sizes[last[rows]]
            return last[rows]

        limits = limits // 3 if self.vocabulary.is_words else limits
        return write_characters(step, limits, self.vocabulary, self.prefix, keep_unfinished=self.raw)
