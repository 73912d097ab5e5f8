"""The training loop, shared by every neural model."""

import copy
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from trainer.errors import TrainerError


@dataclass(frozen=True)
class Plan:
    steps: int
    learning_rate: float
    weight_decay: float
    warm_up_steps: int
    checks: int  # validations, the last at the end


@dataclass(frozen=True)
class Progress:
    done: float  # 0 to 1
    loss: float  # on the latest batch
    best_validation_loss: float  # infinite before the first check


@dataclass(frozen=True)
class Run:
    """What the operator chooses for one run."""

    device: torch.device
    seed: int
    seconds: float = math.inf
    report: Callable[[Progress], None] = lambda _: None


def optimise(model: nn.Module, losses: Iterator[Tensor], validate: Callable[[], float], plan: Plan, run: Run) -> float:
    """Leaves the model at the checkpoint that did best on validation, and returns that loss.

    The run ends after the plan's steps or its seconds, and the learning rate falls to zero by whichever comes first.
    """
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(parameters, betas=(0.9, 0.99), weight_decay=plan.weight_decay, fused=True)
    best_loss, best_weights = math.inf, None
    checks, done = 0, 0.0
    started = reported = time.monotonic()

    model.train()
    for step, loss in enumerate(losses, 1):
        optimizer.param_groups[0]["lr"] = plan.learning_rate * min(step / plan.warm_up_steps, 1 - done)
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()

        now = time.monotonic()
        done = min(1, max(step / plan.steps, (now - started) / run.seconds))
        if int(done * plan.checks) > checks:
            checks = int(done * plan.checks)
            if (validation_loss := validate()) < best_loss:
                best_loss, best_weights = validation_loss, copy.deepcopy(model.state_dict())
            model.train()
        if now - reported > 0.2 or done == 1:  # reading the loss makes a GPU wait
            run.report(Progress(done, loss.item(), best_loss))
            reported = now
        if done == 1:
            break

    if best_weights is None:
        raise TrainerError("Training diverged: the loss is not a number. Try again with another --seed or --device.")
    model.load_state_dict(best_weights)
    model.eval()
    return best_loss
