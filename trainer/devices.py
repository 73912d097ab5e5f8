"""Where torch runs."""

import torch

from trainer.errors import TrainerError


def choose_device(name: str | None) -> torch.device:
    """The named device, or else the fastest that is present."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    usable = [each for each, is_present in present.items() if is_present]
    if name is not None and name not in usable:
        raise TrainerError(f"torch cannot use a {name} device here. Leave out --device, or pick: {', '.join(usable)}.")
    return torch.device(name or usable[0])
