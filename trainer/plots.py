"""Charts of training runs."""

import io
from collections.abc import Mapping, Sequence

from matplotlib import colormaps
from matplotlib.figure import Figure

from trainer.runs import Check


def loss_plot(curves: Mapping[str, Sequence[Check]], file_format: str) -> bytes:
    figure = Figure((10, 4.2), layout="constrained")
    training, validation = figure.subplots(1, 2)
    colours = [*colormaps["tab20"](range(0, 20, 2)), *colormaps["tab20"](range(1, 20, 2))]
    for index, (label, curve) in enumerate(curves.items()):
        seconds, style = [check.seconds for check in curve], {"color": colours[index % len(colours)], "marker": "."}
        training.plot(seconds, [check.training_loss for check in curve], **style)
        validation.plot(seconds, [check.validation_loss for check in curve], label=label, **style)
    training.set(title="Training", xlabel="seconds", ylabel="nats a token")
    validation.set(title="Held-out posts", xlabel="seconds", ylabel="nats a character")
    figure.legend(loc="outside right upper", fontsize="small", frameon=False)
    return _render(figure, file_format)


def range_test_plot(points: Sequence[tuple[float, float]], file_format: str) -> bytes:
    figure = Figure((10, 3), layout="constrained")
    axes = figure.subplots()
    axes.semilogx([rate for rate, _ in points], [loss for _, loss in points])
    axes.set(xlabel="learning rate", ylabel="training loss, smoothed")
    return _render(figure, file_format)


def _render(figure: Figure, file_format: str) -> bytes:
    for axes in figure.axes:
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    content = io.BytesIO()
    figure.savefig(content, format=file_format, dpi=130)
    return content.getvalue()
