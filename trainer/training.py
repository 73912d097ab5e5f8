"""The training loop, shared by every network."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from trainer.runs import Check, Standing
from trainer.stepping import Stepper, copied
from trainer.task import Task

WARM_UP_STEPS = 30
PLATEAU_CUT = 0.8
JUMP = 1.25  # times the last validation loss
MOST_ROLLBACKS = 5


@dataclass(frozen=True)
class Hooks:
    report: Callable[[float, float, float], None] = lambda done, loss, best_validation_loss: None
    checked: Callable[[], None] = lambda: None
    say: Callable[[str], None] = lambda _: None
    should_stop: Callable[[], bool] = lambda: False


class Training:
    def __init__(self, task: Task, standing: Standing, checkpoint: Mapping[str, Tensor] | None = None) -> None:
        """`standing` is kept up to date. With the checkpoint that was taken with it, the run goes on exactly."""
        self.task, self.standing, self.stepper = task, standing, Stepper(task)
        device = self.stepper.device
        self.random: Any = torch if device.type == "cpu" else torch.get_device_module(device)
        self.best: dict[str, Tensor] = {}
        self.sound = copied(self.stepper.tensors())  # as of the last check that passed
        if checkpoint:
            now, self.best, self.sound = (_part(checkpoint, name) for name in ("now", "best", "sound"))
            self.stepper.restore(now)
            if (state := checkpoint.get(f"random/{device.type}")) is not None:
                self.random.set_rng_state(state)
        else:
            standing.first_loss = task.validate()

    def checkpoint(self) -> dict[str, Tensor]:
        parts = {"now": self.stepper.tensors(), "best": self.best, "sound": self.sound}
        parts["random"] = {self.stepper.device.type: self.random.get_rng_state()}
        return {f"{part}/{name}": value for part, tensors in parts.items() for name, value in tensors.items()}

    def run(self, seconds: float, hooks: Hooks) -> None:
        """Until the recipe's steps or the seconds are used up. A linear rate reaches zero with whichever is first."""
        recipe, now = self.task.recipe, self.standing
        started, reported = time.monotonic() - now.seconds, -math.inf
        warm_up = min(WARM_UP_STEPS, recipe.steps / 10)
        while not now.finished and not hooks.should_stop():
            decay = 1 - now.done if recipe.schedule == "linear" else 1
            self.stepper.step(now.step, recipe.learning_rate * now.rate_scale * min((now.step + 1) / warm_up, decay))
            now.step += 1
            now.seconds, before = time.monotonic() - started, now.done
            now.done = min(1, max(now.step / recipe.steps, now.seconds / seconds))
            if int(now.done * recipe.checks) > int(before * recipe.checks):
                now.finished = now.done == 1
                self._check(hooks)
            if now.seconds - reported > 0.2 or now.finished:  # reading the loss makes a GPU wait
                hooks.report(now.done, self.stepper.latest_loss.item(), now.best_loss)
                reported = now.seconds

    def _check(self, hooks: Hooks) -> None:
        recipe, now, stepper = self.task.recipe, self.standing, self.stepper
        loss, training_loss = self.task.validate(), stepper.summed_loss.item() / (now.step - now.checked_step)
        stepper.summed_loss.zero_()
        now.checked_step = now.step
        last = now.curve[-1] if now.curve else Check(0, 0, 0, now.first_loss)
        # Overfitting also raises the validation loss, but the training loss goes on falling.
        jumped = loss > JUMP * last.validation_loss and stepper.latest_loss.item() > last.training_loss
        if jumped or not math.isfinite(loss + training_loss):
            stepper.restore(self.sound)
            now.rate_scale /= 4
            now.rollbacks.append(now.step)
            now.finished |= len(now.rollbacks) > MOST_ROLLBACKS
            hooks.say(
                f"The loss collapsed to {loss:.3g} by step {now.step:,}. "
                f"Rolled back to the weights of step {last.step:,}, with a quarter of the learning rate."
            )
            return
        if loss < now.best_loss:
            self.best = copied(stepper.weights())
        if recipe.schedule == "plateau" and loss > last.validation_loss:
            now.rate_scale *= PLATEAU_CUT
        self.sound = copied(stepper.tensors())
        now.curve.append(Check(now.step, round(now.seconds, 2), training_loss, loss))
        if not now.finished and min(check.validation_loss for check in now.curve[-recipe.patience :]) > now.best_loss:
            now.finished = True
            hooks.say(f"Stopped early at step {now.step:,}: {recipe.patience} checks brought no new best.")
        hooks.checked()


def _part(checkpoint: Mapping[str, Tensor], name: str) -> dict[str, Tensor]:
    return {key.removeprefix(f"{name}/"): value for key, value in checkpoint.items() if key.startswith(f"{name}/")}
