"""Where torch runs."""

import torch

from trainer.errors import TrainerError

type Device = torch.device


def choose_device(name: str | None) -> Device:
    """The named device, or else the fastest that is present."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    usable = [each for each, is_present in present.items() if is_present]
    if name is not None and name not in usable:
        raise TrainerError(f"torch cannot use a {name} device here. Leave out --device, or pick: {', '.join(usable)}.")
    return torch.device(name or usable[0])


def fastest_dtype(device: Device) -> torch.dtype:
    """bfloat16 where the hardware has instructions for it. Emulated, it is slower than float32."""
    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if is_native else torch.float32
