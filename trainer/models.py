"""The kinds of model, and loading one by name. An n-gram loads without torch."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol

from trainer.errors import TrainerError
from trainer.model_file import ModelFile, model_path, read_model

KINDS = {
    "ngram": ("trainer.ngram", "Ngram"),
    "rnn": ("trainer.rnn", "CharRnn"),
    "pretrained": ("trainer.pretrained", "Pretrained"),
}


class Model(Protocol):
    def nats_per_char(self, texts: Sequence[str]) -> float:
        """The loss on these posts, with the end of each counted as a character."""

    def to_file(self) -> ModelFile: ...


def load_model(folder: Path, name: str, corpus: Sequence[str] | None = None) -> Model:
    """Pass the corpus to check that it still holds all that the model learned."""
    file = read_model(model_path(folder, name), corpus)
    if file.kind not in KINDS:
        raise TrainerError(f"The {name} model was written by a newer release. Upgrade confessions-bot.")
    module, class_name = KINDS[file.kind]
    model: Model = getattr(import_module(module), class_name).from_file(file)
    return model
