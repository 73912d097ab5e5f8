"""The character RNN."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from trainer.model_file import ModelFile
from trainer.vocabulary import Vocabulary

State = tuple[Tensor, Tensor]  # hidden and cell, each (layers, batch, hidden_size)
PADDING = -1


@dataclass(frozen=True)
class Shape:
    hidden_size: int = 256
    layers: int = 1
    embedding_size: int = 48
    dropout: float = 0.0


def select_rows(state: State, rows: slice | Tensor) -> State:
    return state[0][:, rows].contiguous(), state[1][:, rows].contiguous()


class CharRnn(nn.Module):
    def __init__(self, vocabulary: Vocabulary, shape: Shape) -> None:
        super().__init__()
        self.vocabulary, self.shape = vocabulary, shape
        self.embedding = nn.Embedding(len(vocabulary), shape.embedding_size)
        between_layers = shape.dropout if shape.layers > 1 else 0.0
        self.lstm = nn.LSTM(
            shape.embedding_size, shape.hidden_size, shape.layers, batch_first=True, dropout=between_layers
        )
        self.norm = nn.LayerNorm(shape.hidden_size)
        self.dropout = nn.Dropout(shape.dropout)
        self.output = nn.Linear(shape.hidden_size, len(vocabulary))

    @property
    def device(self) -> torch.device:
        return self.output.weight.device

    def forward(self, ids: Tensor, state: State | None = None) -> tuple[Tensor, State]:
        """ids (batch, time) -> logits for the character after each (batch, time, vocabulary), and the new state."""
        hidden, new_state = self.lstm(self.embedding(ids), state)
        return self.output(self.dropout(self.norm(hidden))), new_state

    @torch.inference_mode()
    def nats_per_char(self, texts: Sequence[str]) -> float:
        """Each post is scored from a fresh state, as it is sampled, and its end counts as a character."""
        self.eval()
        posts = [torch.from_numpy(self.vocabulary.encode_posts([text])) for text in sorted(texts, key=len)]
        nats = torch.zeros((), device=self.device)
        for start in range(0, len(posts), 256):
            group = posts[start : start + 256]
            batch = pad_sequence(group, batch_first=True, padding_value=PADDING).to(self.device, torch.long)
            state: State | None = None
            # Window by window, leaving the finished posts behind: one long post then costs the others nothing.
            for column in range(0, batch.size(1) - 1, 64):
                rows = sum(len(post) > column + 1 for post in group)
                window = batch[-rows:, column : column + 65]
                logits, state = self(window[:, :-1].clamp(min=0), state and select_rows(state, slice(-rows, None)))
                targets = window[:, 1:].flatten()
                nats += cross_entropy(logits.flatten(0, 1), targets, ignore_index=PADDING, reduction="sum")
        return nats.item() / sum(len(post) - 1 for post in posts)

    def to_file(self) -> ModelFile:
        settings = {"characters": self.vocabulary.characters, "shape": asdict(self.shape)}
        return ModelFile("rnn", settings, {name: value.cpu().numpy() for name, value in self.state_dict().items()})

    @classmethod
    def from_file(cls, file: ModelFile) -> "CharRnn":
        model = cls(Vocabulary(file.settings["characters"]), Shape(**file.settings["shape"]))
        model.load_state_dict({name: torch.from_numpy(value) for name, value in file.arrays.items()})
        return model.eval()
