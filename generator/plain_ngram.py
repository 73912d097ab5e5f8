"""The maximum-likelihood n-gram as it is, with no steering."""

import numpy as np

from generator.characters import write_characters
from generator.errors import GeneratorError
from generator.sampling import Indices, Sampler, Style, add_noise, longest_allowed
from generator.transitions import Transitions
from trainer.ngram import Ngram
from trainer.vocabulary import END_MARK, Ids


class PlainNgram(Sampler):
    def __init__(self, model: Ngram, style: Style) -> None:
        self.vocabulary, self.prefix = model.vocabulary, style.prefix
        self.temperature = 1.0 if style.temperature is None else style.temperature
        self.transitions = Transitions(model.contexts, model.order)
        context = (END_MARK + style.prefix)[-model.order :]
        found = model.vocabulary.decode(model.contexts.ids).find(context)
        if found < 0:
            raise GeneratorError(f"The raw n-gram has never seen {context.lstrip(END_MARK)!r}. Try another --prefix.")
        self.start = found + len(context) - 1

    def draw(self, lengths: Indices, rng: np.random.Generator) -> list[str | None]:
        places = np.full(len(lengths), self.start)

        def step(rows: Indices, _: int) -> Ids:
            options = self.transitions.options(places[rows])
            places[rows] = options.places[options.best(add_noise(options.log_counts, self.temperature, rng))]
            return np.asarray(self.transitions.ids[places[rows]])

        return write_characters(step, longest_allowed(lengths), self.vocabulary, self.prefix, keep_unfinished=True)
