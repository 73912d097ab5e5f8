"""Whether a new run should replace the model in use."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from trainer.blend import Blend
from trainer.errors import TrainerError
from trainer.holdout import hold_out
from trainer.model_file import NEEDS_FILE, ModelFile, model_path, read_model
from trainer.models import from_file
from trainer.runs import Run


def reason_to_keep(models: Path, run: Run, texts: Sequence[str], speakers: Mapping[str, str]) -> str | None:
    """Why the model in use should stay. None if the run's is as good, or the one in use has to go anyway."""
    try:
        current = read_model(model_path(models, run.record.name), texts)
    except TrainerError:
        return None
    if NEEDS_FILE in current.settings:  # it learned a post that has been forgotten
        return None
    candidate = run.model_file(texts)
    if _alphabet(current) != _alphabet(candidate):
        return "it has another alphabet, so the losses cannot be compared"
    old, new = (held_out_loss(file, texts, speakers) for file in (current, candidate))
    return None if new <= old else f"its network does better, with {old:.3f} against {new:.3f}"


def held_out_loss(file: ModelFile, texts: Sequence[str], speakers: Mapping[str, str]) -> float:
    """On today's corpus, which may have grown. Of the network alone: a blend's n-gram would hide a broken one."""
    model = from_file(file)
    return (model.network if isinstance(model, Blend) else model).nats_per_char(hold_out(texts)[1], speakers)


def _alphabet(file: ModelFile) -> str:
    return str(file.settings.get("vocabulary", {}).get("alphabet", "full"))
