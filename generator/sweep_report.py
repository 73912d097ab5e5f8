"""A sweep as one HTML file that loads nothing."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from jinja2 import Environment

from generator.evaluation import RawEvaluation
from trainer.plots import loss_plot, range_test_plot
from trainer.runs import Run


@dataclass(frozen=True)
class Entry:
    label: str
    run: Run
    evaluation: RawEvaluation | None  # None if the run gave no model


def ranked(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.run.record.validation_nats_per_char or float("inf"))


def sweep_report(entries: Sequence[Entry], rates: Sequence[tuple[float, float]], summary: str) -> str:
    template = Environment(autoescape=True).from_string((files("generator") / "sweep_report.html").read_text("utf-8"))
    curves = loss_plot({entry.label: entry.run.record.standing.curve for entry in entries}, "png")
    return template.render(
        summary=summary,
        entries=ranked(entries),
        curves=base64.b64encode(curves).decode(),
        range_test=base64.b64encode(range_test_plot(rates, "png")).decode(),
        lowest_rate=min(rates, key=lambda point: point[1])[0],
    )
