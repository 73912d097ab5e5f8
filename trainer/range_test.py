"""The learning-rate range test (Smith, 2017): raise the rate at each step, and see where the loss turns."""

import time

import numpy as np

from trainer.stepping import Stepper
from trainer.task import Task

LOWEST, HIGHEST = 1e-5, 30.0
STEPS = 200
SMOOTHING = 0.8


def range_test(task: Task, seconds: float) -> list[tuple[float, float]]:
    """Rates and smoothed losses, up to where the loss has clearly turned. A slow model takes longer strides."""
    stepper, started = Stepper(task), time.monotonic()
    points: list[tuple[float, float]] = []
    while (done := max(len(points) / STEPS, (time.monotonic() - started) / seconds * bool(points))) <= 1:
        rate = float(LOWEST * np.power(HIGHEST / LOWEST, done))
        stepper.step(len(points), rate)
        loss = stepper.latest_loss.item()
        if points:
            loss = SMOOTHING * points[-1][1] + (1 - SMOOTHING) * loss
            if not loss < 1.1 * points[0][1]:
                break
        points.append((rate, loss))
    return points
