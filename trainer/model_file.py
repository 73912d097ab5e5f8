"""A model on disk: arrays in safetensors, with everything else as JSON in its header. Never a pickle."""

import hashlib
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from trainer.atomic import replace_file
from trainer.errors import TrainerError

FORMAT = 1
NEEDS_FILE = "needs_file"  # a setting: the hashes of the forgotten posts that it learned, relative to its folder


@dataclass(frozen=True)
class ModelFile:
    kind: str
    settings: dict[str, Any]
    arrays: dict[str, NDArray[Any]]
    learned: Sequence[str] = ()  # the corpus as it was at the time; set by read_model


def model_path(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"


def model_names(folder: Path) -> list[str]:
    """Of the models in use."""
    return sorted(path.stem for path in folder.glob("[!.]*.safetensors"))


def write_model(path: Path, model: ModelFile, corpus: Sequence[str]) -> None:
    header = json.dumps(
        {"kind": model.kind, "settings": model.settings, "posts": len(corpus), "corpus": digest(corpus)}
    )
    metadata = {"format": str(FORMAT), "model": header, "checksum": _checksum(header, model.arrays)}
    path.parent.mkdir(mode=0o700, exist_ok=True)
    replace_file(path, save(model.arrays, metadata))


def read_model(path: Path, corpus: Sequence[str] | None, name: str | None = None) -> ModelFile:
    """Given a corpus, refuses a model that learned posts which are not in it: nothing would stop it reciting them."""
    name = name or path.stem
    retrain = f"Run `bot train {name}`."
    if not path.exists():
        raise TrainerError(f"There is no {name} model in {path.parent} yet. {retrain}")
    try:
        with safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
            if int(metadata["format"]) > FORMAT:
                raise TrainerError(f"{path} was written by a newer release. Upgrade confessions-bot.")
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a dict)
        intact = metadata["checksum"] == _checksum(metadata["model"], arrays)
    except (SafetensorError, KeyError, ValueError):
        intact = False
    if not intact:
        raise TrainerError(f"{path} is damaged. {retrain}")
    header = json.loads(metadata["model"])
    guarded = (path.parent / header["settings"].get(NEEDS_FILE, "")).exists()
    if corpus is not None and not (guarded and header["corpus"] == digest(corpus[: header["posts"]])):
        raise TrainerError(f"The {name} model learned from posts that the corpus no longer holds. {retrain}")
    return ModelFile(header["kind"], header["settings"], arrays, (corpus or [])[: header["posts"]])


def read_settings(path: Path) -> dict[str, Any]:
    """Without reading or checking the arrays."""
    try:
        with safe_open(path, "numpy") as file:
            return dict(json.loads(file.metadata()["model"])["settings"])
    except (SafetensorError, OSError, KeyError, ValueError, TypeError):
        raise TrainerError(f"{path} is missing or damaged. Run `bot train {path.stem}`.") from None


def digest(texts: Sequence[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def _checksum(header: str, arrays: dict[str, NDArray[Any]]) -> str:
    checksum = zlib.crc32(header.encode())
    for name in sorted(arrays):
        checksum = zlib.crc32(arrays[name].data, checksum)
    return str(checksum)
