"""The maximum-likelihood n-gram as it is, with no steering."""

from collections.abc import Sequence

import numpy as np

from generator.characters import write_characters
from generator.sampling import Indices, Sampler, Style, add_noise, best_of_each, longest_allowed
from generator.transitions import Transitions
from trainer.ngram import Ngram
from trainer.vocabulary import END_MARK, Ids, in_alphabet


def start_in(model: Ngram, prefix: str) -> int | None:
    """A position in the corpus with the same context as the end of the prefix, if there is one."""
    context = in_alphabet(END_MARK + prefix, model.vocabulary.alphabet)[-model.order :]
    found = model.vocabulary.decode(model.contexts.ids).find(context)
    return None if found < 0 else found + len(context) - 1


class PlainNgram(Sampler):
    def __init__(self, model: Ngram, style: Style) -> None:
        self.vocabulary, self.prefix = model.vocabulary, style.prefix
        self.temperature = 1.0 if style.temperature is None else style.temperature
        self.transitions = Transitions(model.contexts, model.order)
        self.start = start_in(model, style.prefix)

    def draw(self, lengths: Indices, speakers: Sequence[str], rng: np.random.Generator) -> list[str | None]:
        places = np.full(len(lengths), self.start)

        def step(rows: Indices, _: int) -> Ids:
            options = self.transitions.options(places[rows])
            places[rows] = options.places[
                best_of_each(options.rows, add_noise(options.log_counts, self.temperature, rng))
            ]
            return np.asarray(self.transitions.ids[places[rows]])

        return write_characters(step, longest_allowed(lengths), self.vocabulary, self.prefix, keep_unfinished=True)
