"""The RNN as it is, with nothing to hold it to real words."""

import numpy as np
import torch

from generator.characters import write_characters
from generator.sampling import Floats, Indices, Sampler, Style, add_noise, longest_allowed
from trainer.rnn import CharRnn, select_rows
from trainer.vocabulary import END_MARK, UNKNOWN, Ids

TEMPERATURE = 0.8


class Reader:
    """The network's state for a batch of posts that start alike, from which finished rows drop out."""

    @torch.inference_mode()
    def __init__(self, model: CharRnn, prefix: str, count: int) -> None:
        self.model, self.rows = model, np.arange(count)
        ids = torch.from_numpy(model.vocabulary.encode(END_MARK + prefix)).to(model.device)
        # The last character is left for `predict`, which reads one for each row.
        self.last = np.full(count, int(ids[-1]), np.int32)
        self.state = None
        if prefix:
            self.state = select_rows(model(ids[None, :-1])[1], torch.zeros(count, dtype=torch.long))

    @torch.inference_mode()
    def predict(self, rows: Indices) -> Floats:
        """(rows, vocabulary) log probabilities of the character after `last`."""
        if self.state and len(rows) < len(self.rows):
            self.state = select_rows(self.state, torch.from_numpy(self.rows.searchsorted(rows)))
        self.rows = rows
        logits, self.state = self.model(torch.from_numpy(self.last[rows, None]).to(self.model.device), self.state)
        return np.asarray(logits[:, 0].log_softmax(1).cpu())


class PlainRnn(Sampler):
    def __init__(self, model: CharRnn, style: Style) -> None:
        self.model, self.prefix = model, style.prefix
        self.temperature = TEMPERATURE if style.temperature is None else style.temperature

    def draw(self, lengths: Indices, rng: np.random.Generator) -> list[str | None]:
        reader = Reader(self.model, self.prefix, len(lengths))

        def step(rows: Indices, _: int) -> Ids:
            scores = add_noise(reader.predict(rows), self.temperature, rng)
            scores[:, UNKNOWN] = -np.inf
            reader.last[rows] = scores.argmax(1)
            return reader.last[rows]

        return write_characters(
            step, longest_allowed(lengths), self.model.vocabulary, self.prefix, keep_unfinished=True
        )
