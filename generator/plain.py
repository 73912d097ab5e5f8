"""Sampling token by token from a model's own predictions, with nothing to hold it to real words."""

from collections.abc import Callable, Sequence

import numpy as np

from generator.characters import write_characters
from generator.readers import Reader, read_start
from generator.sampling import Indices, Sampler, Style, add_noise, ending_bonus, longest_allowed
from trainer.vocabulary import END, END_MARK, UNKNOWN, Ids, Vocabulary

TEMPERATURE = 0.8


class Plain(Sampler):
    def __init__(
        self, open_reader: Callable[[Sequence[str]], Reader], vocabulary: Vocabulary, style: Style, *, raw: bool
    ) -> None:
        """Unless raw, it is drawn to end a post near the length aimed at."""
        self.open_reader, self.vocabulary, self.raw = open_reader, vocabulary, raw
        self.temperature = TEMPERATURE if style.temperature is None else style.temperature
        self.prefix = style.prefix.rstrip(" ") if vocabulary.is_words else style.prefix
        self.token_sizes = np.array([len(token) for token in vocabulary.tokens])

    def draw(self, lengths: Indices, speakers: Sequence[str], rng: np.random.Generator) -> list[str | None]:
        reader, limits = self.open_reader(speakers), longest_allowed(lengths)
        last = read_start(reader, self.vocabulary.encode(END_MARK + self.prefix), len(lengths))
        sizes = np.full(len(lengths), len(self.prefix))

        def step(rows: Indices, _: int) -> Ids:
            scores = reader.read(rows, last[rows])
            scores[:, UNKNOWN] = -np.inf
            if not self.raw:
                scores[:, END] += ending_bonus(sizes[rows] / lengths[rows])
            last[rows] = add_noise(scores, self.temperature, rng).argmax(1)
            sizes[rows] += self.token_sizes[last[rows]]
            return last[rows]

        limits = limits // 3 if self.vocabulary.is_words else limits
        return write_characters(step, limits, self.vocabulary, self.prefix, keep_unfinished=self.raw)
