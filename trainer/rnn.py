"""The recurrent network, in every shape that a recipe can give it."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from trainer.devices import fastest_dtype
from trainer.model_file import ModelFile
from trainer.models import LogShares, Predictor, Rows
from trainer.recipe import Recipe
from trainer.vocabulary import END, Ids, Vocabulary

State = list[Tensor]  # each is (any, batch, any). All zeros is the start of a post.

CELLS: dict[str, tuple[Any, Any]] = {  # the module that holds the weights, and the fused operation behind it
    "rnn": (nn.RNN, torch.rnn_tanh),
    "gru": (nn.GRU, torch.gru),
    "lstm": (nn.LSTM, torch.lstm),
}
NORMS = {"none": nn.Identity, "layer": nn.LayerNorm, "batch": nn.BatchNorm1d}
INITS: dict[str, Any] = {
    "he": partial(nn.init.kaiming_normal_, nonlinearity="relu"),
    "xavier": nn.init.xavier_uniform_,
    "orthogonal": nn.init.orthogonal_,
}


def select_rows(state: State, rows: slice | Tensor) -> State:
    return [part[:, rows].contiguous() for part in state]


class Rnn(nn.Module):
    def __init__(self, vocabulary: Vocabulary, recipe: Recipe, speakers: Sequence[str] = ()) -> None:
        super().__init__()
        self.vocabulary, self.recipe, self.speakers = vocabulary, recipe, list(speakers)
        self.embedding = nn.Embedding(len(vocabulary), recipe.embedding)
        self.voices = nn.Embedding(1 + len(speakers), recipe.embedding, padding_idx=0)  # 0 is nobody in particular
        self.cells: nn.RNNBase = CELLS[recipe.cell][0](
            recipe.embedding, recipe.width, recipe.layers, bidirectional=recipe.bidirectional
        )
        features = recipe.width * (1 + recipe.bidirectional)
        self.norm = NORMS[recipe.norm](features)
        self.dropout = nn.Dropout(recipe.dropout)
        self.output = nn.Linear(features, len(vocabulary))
        if recipe.init in INITS:
            for weight in (*self.cells.parameters(), self.output.weight):
                if weight.ndim == 2:
                    INITS[recipe.init](weight)

    @property
    def device(self) -> torch.device:
        return self.output.weight.device

    def voice_ids(self, speakers: Sequence[str | None]) -> Tensor:
        numbers: dict[str | None, int] = {name: number for number, name in enumerate(self.speakers, 1)}
        return torch.tensor([numbers.get(name, 0) for name in speakers], device=self.device)

    def start(self, rows: int) -> State:
        if self.recipe.bidirectional:  # its only memory is the tokens that it has just read
            return [torch.full((1, rows, self.recipe.window - 1), END, device=self.device)]
        return self._blank(rows)

    def forward(
        self, ids: Tensor, state: State, voices: Tensor, weights: Sequence[Tensor] | None = None
    ) -> tuple[Tensor, State]:
        """ids (batch, time) -> logits for the token after each (batch, time, vocabulary), and the new state.

        `voices` is (batch, time) or (batch, 1). `weights` stand in for the cells' own: thinned, or in fewer bits.
        """
        weights = weights or list(self.cells.parameters())
        if self.recipe.bidirectional:
            # Each position gets a window of its own that ends with it, so neither direction can see what follows.
            history = torch.cat([state[0][0], ids], 1)
            windows = self.embedding(history.unfold(1, self.recipe.window, 1)) + self.voices(voices)[:, :, None]
            _, (last, *_) = self._recur(windows.flatten(0, 1), self._blank(ids.numel()), weights)
            hidden, state = torch.cat([last[-2], last[-1]], 1), [history[None, :, ids.size(1) :]]
        else:
            inputs = self.embedding(ids) + self.voices(voices) if self.speakers else self.embedding(ids)
            hidden, state = self._recur(inputs, state, weights)
        hidden = self.dropout(self.norm(hidden.reshape(ids.numel(), -1).float()))
        return self.output(hidden).unflatten(0, ids.shape), state

    def _blank(self, rows: int) -> State:
        shape = (self.recipe.layers * (1 + self.recipe.bidirectional), rows, self.recipe.width)
        return [torch.zeros(shape, device=self.device) for _ in range(1 + (self.recipe.cell == "lstm"))]

    def _recur(self, inputs: Tensor, state: State, weights: Sequence[Tensor]) -> tuple[Tensor, State]:
        recipe, dtype = self.recipe, weights[0].dtype
        state = [part.to(dtype) for part in state]
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "RNN module weights are not part")  # they are new at each step anyway
            hidden, *state = CELLS[recipe.cell][1](
                inputs.to(dtype),
                state if len(state) > 1 else state[0],
                weights,
                has_biases=True,
                num_layers=recipe.layers,
                dropout=recipe.dropout if self.training and recipe.layers > 1 else 0.0,
                train=self.training,
                bidirectional=recipe.bidirectional,
                batch_first=True,
            )
        return hidden, state

    @torch.inference_mode()
    def nats(self, texts: Sequence[str], speakers: Mapping[str, str] | None = None) -> NDArray[np.float32]:
        """The loss on each token and each end. Every post is read from a fresh state, as it is sampled."""
        self.eval()
        ids = torch.from_numpy(self.vocabulary.encode_posts(texts)).long()
        ends = (ids == END).nonzero()[:, 0]
        voices = self.voice_ids([(speakers or {}).get(text) for text in texts])
        nats = torch.zeros(len(ids), device=self.device)
        step = 4 if self.recipe.bidirectional else 32
        for group in torch.split(ends.diff().argsort(), 256):
            spans = [torch.arange(int(ends[post]), int(ends[post + 1]) + 1) for post in group.tolist()]
            places = pad_sequence(spans, batch_first=True)  # the loss at place 0 is thrown away
            batch, places, state = ids[places].to(self.device), places.to(self.device), self.start(len(spans))
            # Window by window, leaving the finished posts behind: one long post then costs the others nothing.
            for column in range(0, batch.size(1) - 1, step):
                rows = slice(-sum(len(span) > column + 1 for span in spans), None)
                window = batch[rows, column : column + step + 1]
                logits, state = self(window[:, :-1], select_rows(state, rows), voices[group[rows], None])
                losses = cross_entropy(logits.flatten(0, 1), window[:, 1:].flatten(), reduction="none")
                nats[places[rows, column + 1 : column + step + 1].flatten()] = losses
        return nats[1:].cpu().numpy()

    def nats_per_char(self, texts: Sequence[str], speakers: Mapping[str, str] | None = None) -> float:
        return self.vocabulary.per_character(float(self.nats(texts, speakers).sum(dtype=np.float64)), texts)

    def predictor(self, speakers: Sequence[str]) -> Predictor:
        return RnnPredictor(self, speakers)

    def to_file(self) -> ModelFile:
        settings = {"vocabulary": self.vocabulary.to_settings(), "recipe": asdict(self.recipe)}
        arrays = {name: value.cpu().numpy() for name, value in self.state_dict().items()}
        return ModelFile("rnn", settings | {"speakers": self.speakers}, arrays)

    @classmethod
    def from_file(cls, file: ModelFile) -> "Rnn":
        vocabulary = Vocabulary.from_settings(file.settings["vocabulary"])
        model = cls(vocabulary, Recipe(**file.settings["recipe"]), file.settings["speakers"])
        model.load_state_dict({name: torch.from_numpy(value) for name, value in file.arrays.items()})
        return model.eval()


class RnnPredictor:
    def __init__(self, model: Rnn, speakers: Sequence[str]) -> None:
        self.model, self.rows = model, np.arange(len(speakers))
        self.state, self.voices = model.start(len(speakers)), model.voice_ids(speakers)[:, None]
        self.weights = [weight.detach().to(fastest_dtype(model.device)) for weight in model.cells.parameters()]

    @torch.inference_mode()
    def read(self, rows: Rows, ids: Ids) -> LogShares:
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
