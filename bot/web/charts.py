"""The geometry of the charts, in percent of the plot. The templates draw them as SVG."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

MOST_POINTS = 200
LOSSES = ("training_loss", "validation_loss")

type Curve = Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float

    @classmethod
    def around(cls, values: Iterable[float], smallest_step: float) -> Axis:
        """With round ticks, five gaps at most."""
        low, high = min(known := list(values), default=0), max(known, default=0)
        rough = max((high - low) / 4, smallest_step)
        unit = 10 ** math.floor(math.log10(rough))
        step = next(each * unit for each in (1, 2, 5, 10) if each * unit >= rough)
        bottom = math.floor(low / step)
        return cls(bottom * step, max(math.ceil(high / step), bottom + 1) * step, step)

    @property
    def ticks(self) -> list[float]:
        return [round(self.low + at * self.step, 6) for at in range(round((self.high - self.low) / self.step) + 1)]

    def from_top(self, value: float) -> float:
        return round(100 * (self.high - value) / (self.high - self.low), 2)


def loss_axis(curves: Iterable[Curve]) -> Axis:
    """One for all the curves, so that they can be compared by eye."""
    return Axis.around((loss for curve in curves for name in LOSSES for _, loss in _known(curve, name)), 0.05)


def loss_lines(curve: Curve, axis: Axis) -> dict[str, str]:
    """SVG points for each loss. The last comes twice, which makes a lone point a dot."""
    last_step, lines = max(curve[-1]["step"], 1), {}
    for name in LOSSES:
        known = _known(curve, name)
        points = known[:: len(known) // MOST_POINTS + 1] + known[-1:]
        lines[name] = " ".join(f"{100 * step / last_step:.2f},{axis.from_top(loss)}" for step, loss in points)
    return lines


def _known(curve: Curve, name: str) -> list[tuple[int, float]]:
    return [(point["step"], point[name]) for point in curve if point[name] is not None and math.isfinite(point[name])]
