"""The RNN's state for a batch of posts, from which finished rows drop out."""

from collections.abc import Sequence

import numpy as np
import torch

from generator.sampling import Floats, Indices
from trainer.devices import fastest_dtype
from trainer.rnn import Rnn, select_rows
from trainer.vocabulary import Ids


class RnnReader:
    def __init__(self, model: Rnn, speakers: Sequence[str]) -> None:
        self.model, self.rows = model, np.arange(len(speakers))
        self.state, self.voices = model.start(len(speakers)), model.voice_ids(speakers)[:, None]
        self.weights = [weight.detach().to(fastest_dtype(model.device)) for weight in model.cells.parameters()]

    @torch.inference_mode()
    def read(self, rows: Indices, ids: Ids) -> Floats:
        device = self.model.device
        # torch keeps a buffer for each size of batch that it meets, a gigabyte in all, so only a few sizes are used.
        padding = -len(rows) % 2 ** max(len(rows).bit_length() - 4, 0)
        if len(rows) + padding < len(self.rows):
            kept = np.pad(self.rows.searchsorted(rows), (0, padding), "edge")
            index = torch.from_numpy(kept).to(device)
            self.rows, self.state, self.voices = self.rows[kept], select_rows(self.state, index), self.voices[index]
        live, tokens = self.rows.searchsorted(rows), np.zeros((len(self.rows), 1), np.int32)
        tokens[live, 0] = ids
        logits, self.state = self.model(torch.from_numpy(tokens).to(device), self.state, self.voices, self.weights)
        return np.asarray(logits[:, 0].log_softmax(1).cpu())[live]
