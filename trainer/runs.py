"""The record of each training run, in a folder of its own under models/runs."""

import json
import math
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from trainer.atomic import replace_file
from trainer.errors import TrainerError
from trainer.model_file import ModelFile, digest, model_path, read_model, write_model
from trainer.recipe import Options

FORMAT = 1


@dataclass
class Check:
    step: int
    seconds: float
    training_loss: float  # nats a token, since the check before
    validation_loss: float  # nats a character
    sample: str = ""


@dataclass
class Standing:
    """How far a run has come."""

    step: int = 0
    checked_step: int = 0
    seconds: float = 0
    done: float = 0
    finished: bool = False
    rate_scale: float = 1
    first_loss: float = 0
    curve: list[Check] = field(default_factory=list)
    rollbacks: list[int] = field(default_factory=list)

    @property
    def best_loss(self) -> float:
        return min((check.validation_loss for check in self.curve), default=math.inf)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Standing":
        return replace(cls(**fields), curve=[Check(**check) for check in fields["curve"]])


@dataclass
class Record:
    name: str  # of the model
    options: Options  # as the operator gave them
    seed: int
    seconds: float | None  # the budget
    posts: int  # it learns this many from the start of the corpus
    corpus: str  # their hash
    trained: str
    device: str = ""
    recipe: Options = field(default_factory=dict)  # as it turned out
    validation_nats_per_char: float | None = None
    standing: Standing = field(default_factory=Standing)
    format: int = FORMAT


@dataclass
class Run:
    folder: Path
    record: Record

    @classmethod
    def begin(
        cls, models: Path, name: str, options: Options, seed: int, seconds: float | None, texts: Sequence[str]
    ) -> "Run":
        numbers = (path.name.removeprefix(f"{name}-") for path in models.glob(f"runs/{name}-*"))
        number = 1 + max((int(each) for each in numbers if each.isdecimal()), default=0)
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        record = Record(name, options, seed, seconds, len(texts), digest(texts), now)
        return cls(models / "runs" / f"{name}-{number}", record)

    @classmethod
    def read(cls, folder: Path) -> "Run":
        path = folder / "run.json"
        try:
            fields = json.loads(path.read_bytes())
            if fields["format"] > FORMAT:
                raise TrainerError(f"{path} was written by a newer release. Upgrade confessions-bot.")
            return cls(folder, Record(**fields | {"standing": Standing.from_json(fields["standing"])}))
        except (ValueError, KeyError, TypeError):
            raise TrainerError(f"{path} is damaged. Delete its folder; no model in use needs it.") from None

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def weights(self) -> Path:
        """The best so far."""
        return self.folder / "model.safetensors"

    @property
    def checkpoint(self) -> Path:
        return self.folder / "checkpoint.safetensors"

    def save(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(self.folder / "run.json", json.dumps(asdict(self.record), indent=1).encode())

    def learned_from(self, texts: Sequence[str]) -> bool:
        """Whether the corpus still starts with the posts of this run."""
        return digest(texts[: self.record.posts]) == self.record.corpus

    def model_file(self, texts: Sequence[str]) -> ModelFile:
        if not self.weights.exists():
            raise TrainerError(f"The run {self.id} has no weights. Choose another from `bot models`.")
        return read_model(self.weights, texts, self.record.name)

    def put_to_use(self, name: str, texts: Sequence[str]) -> None:
        file = self.model_file(texts)
        settings = file.settings | {"run": self.id, "options": self.record.options}
        write_model(model_path(self.folder.parents[1], name), replace(file, settings=settings), file.learned)

    def scrub(self) -> None:
        self.weights.unlink(missing_ok=True)
        self.checkpoint.unlink(missing_ok=True)
        for check in self.record.standing.curve:
            check.sample = ""
        self.save()

    def remove(self) -> None:
        shutil.rmtree(self.folder)


def list_runs(models: Path) -> list[Run]:
    """Newest first."""
    runs = [Run.read(path.parent) for path in models.glob("runs/*/run.json")]
    return sorted(runs, key=lambda run: run.record.trained, reverse=True)


def find_run(models: Path, run_id: str) -> Run:
    for run in list_runs(models):
        if run.id == run_id:
            return run
    raise TrainerError(f"No run is called {run_id}. `bot models` lists them.")
