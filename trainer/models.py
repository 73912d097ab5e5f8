"""What a model offers, and loading one by name."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from trainer.errors import TrainerError
from trainer.kinds import KINDS
from trainer.model_file import ModelFile, model_path, read_model
from trainer.vocabulary import Ids, Vocabulary

Rows = NDArray[np.intp]
LogShares = NDArray[np.floating]


class Model(Protocol):
    def nats_per_char(self, texts: Sequence[str], speakers: Mapping[str, str] | None = None) -> float:
        """The loss on these posts, with the end of each counted as a character. `speakers` is by text."""

    def to_file(self) -> ModelFile: ...


class Predictor(Protocol):
    """A model's state for a batch of posts being written, from which finished rows drop out."""

    def read(self, rows: Rows, ids: Ids) -> LogShares:
        """Takes a token for each row that is left, and gives (rows, vocabulary) log probabilities of the next."""


@runtime_checkable
class Predicting(Protocol):
    """A model that can be sampled token by token, with no sampler of its own."""

    @property
    def vocabulary(self) -> Vocabulary: ...

    def predictor(self, speakers: Sequence[str]) -> Predictor:
        """With a row for each speaker, or "" for nobody in particular."""


def load_model(folder: Path, name: str, corpus: Sequence[str]) -> Model:
    """Checks that the corpus still holds all that the model learned."""
    return from_file(read_model(model_path(folder, name), corpus))


def from_file(file: ModelFile) -> Model:
    if file.kind not in KINDS:
        raise TrainerError(f"A model of the kind {file.kind} needs a newer release. Upgrade confessions-bot.")
    model: Model = resolve_name(KINDS[file.kind].model).from_file(file)
    return model
