"""The kinds of model, and loading one by name. An n-gram loads without torch."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol

from trainer.errors import TrainerError
from trainer.model_file import ModelFile, model_path, read_model

KINDS = {
    "ngram": ("trainer.ngram", "Ngram"),
    "rnn": ("trainer.rnn", "Rnn"),
    "blend": ("trainer.blend", "Blend"),
    "pretrained": ("trainer.pretrained", "Pretrained"),
}


class Model(Protocol):
    def nats_per_char(self, texts: Sequence[str], speakers: Mapping[str, str] | None = None) -> float:
        """The loss on these posts, with the end of each counted as a character. `speakers` is by text."""

    def to_file(self) -> ModelFile: ...


def load_model(folder: Path, name: str, corpus: Sequence[str]) -> Model:
    """Checks that the corpus still holds all that the model learned."""
    return from_file(read_model(model_path(folder, name), corpus))


def from_file(file: ModelFile) -> Model:
    if file.kind not in KINDS:
        raise TrainerError(f"A model of the kind {file.kind} needs a newer release. Upgrade confessions-bot.")
    module, class_name = KINDS[file.kind]
    model: Model = getattr(import_module(module), class_name).from_file(file)
    return model
