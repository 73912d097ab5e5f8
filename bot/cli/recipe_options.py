"""The fields of a training recipe, as options."""

import math
from collections.abc import Callable
from dataclasses import Field, fields
from typing import Any

import click

from trainer.presets import PRESETS
from trainer.recipe import Options, Recipe


class Finite(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        return number if math.isfinite(number) else self.fail(f"{value} is not a number.", param, ctx)


def _type(field: Field[Any]) -> click.ParamType[Any]:
    allowed = field.metadata["allowed"]
    if field.type is str:
        return click.Choice(allowed)
    return click.BOOL if field.type is bool else (click.IntRange if field.type is int else Finite)(*allowed)


TYPES = {"preset": click.Choice(list(PRESETS))} | {field.name: _type(field) for field in fields(Recipe)}
SECONDS = Finite(0, min_open=True)

device_option = click.option(
    "--device", type=click.Choice(["cuda", "mps", "cpu"]), help="Default: the first of these that is there."
)


def recipe_options[F: Callable[..., None]](command: F) -> F:
    for field in reversed(fields(Recipe)):
        flag = field.name.replace("_", "-")
        name = f"--{flag}/--no-{flag}" if field.type is bool else f"--{flag}"
        command = click.option(name, type=TYPES[field.name], default=None, help=field.metadata["help"])(command)
    text = f"Start from a known recipe: {', '.join(PRESETS)}."
    return click.option("--preset", type=TYPES["preset"], metavar="NAME", help=text)(command)


def given(options: Options) -> Options:
    return {name: value for name, value in options.items() if value is not None}


def describe(options: Options) -> str:
    return " ".join(f"{name.replace('_', '-')}={value}" for name, value in sorted(options.items()))
