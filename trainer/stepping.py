"""One step of gradient descent, and the tensors that it changes."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn, optim

from trainer.task import Task

OPTIMISERS: dict[str, Any] = {
    "adamw": partial(optim.AdamW, betas=(0.9, 0.99), fused=True),
    "adam": partial(optim.Adam, fused=True),
    "nadam": optim.NAdam,
    "rmsprop": partial(optim.RMSprop, alpha=0.9),
    "adadelta": optim.Adadelta,
    "sgd": partial(optim.SGD, fused=True),
}


class Stepper:
    """Nothing in a step waits for the device."""

    def __init__(self, task: Task) -> None:
        self.task, recipe = task, task.recipe
        self.parameters = [parameter for parameter in task.parameters() if parameter.requires_grad]
        self.device = self.parameters[0].device
        self.latest_loss, self.summed_loss = (torch.zeros((), device=self.device) for _ in range(2))
        self.optimiser = OPTIMISERS[recipe.optimiser](self.parameters, lr=0.0, weight_decay=recipe.weight_decay)
        # An optimiser makes its tensors at its first step, and they must exist to be saved or restored.
        for parameter in self.parameters:
            parameter.grad = torch.zeros_like(parameter)
        self.optimiser.step()

    def step(self, number: int, rate: float) -> None:
        self.task.load(number)
        self.task.train()
        self.optimiser.param_groups[0]["lr"] = rate
        self.optimiser.zero_grad()
        loss = self.task.loss()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.parameters, 1.0)
        self.optimiser.step()
        self.latest_loss.copy_(loss.detach())
        self.summed_loss += self.latest_loss

    def weights(self) -> dict[str, Tensor]:
        """All of the task that training changes."""
        frozen = {name for name, value in self.task.named_parameters(remove_duplicate=False) if not value.requires_grad}
        return {name: value for name, value in self.task.state_dict().items() if name not in frozen}

    def tensors(self) -> dict[str, Tensor]:
        moments = {
            f"optimiser.{index}.{name}": value
            for index, parameter in enumerate(self.parameters)
            for name, value in self.optimiser.state[parameter].items()
        }
        return self.weights() | moments | {"summed_loss": self.summed_loss}

    def restore(self, saved: Mapping[str, Tensor]) -> None:
        live = self.tensors()
        for name, value in saved.items():
            live[name].copy_(value)


def copied(tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {name: value.clone() for name, value in tensors.items()}
