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
        if len(rows) < len(self.rows):
            kept = torch.from_numpy(self.rows.searchsorted(rows)).to(device)
            self.rows, self.state, self.voices = rows, select_rows(self.state, kept), self.voices[kept]
        tokens = torch.from_numpy(ids[:, None]).to(device)
        logits, self.state = self.model(tokens, self.state, self.voices, self.weights)
        return np.asarray(logits[:, 0].log_softmax(1).cpu())
