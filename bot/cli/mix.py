"""Which models a command acts on, and what they may be called."""

import re
from collections.abc import Sequence

import click

from bot.cli.context import Bot
from bot.errors import SettingsError
from trainer.kinds import tasks
from trainer.presets import PRESETS
lazy from bot.settings.values import MODEL_NAME
lazy from trainer.model_file import model_names

MAX_NAME_CHARS = 60


def chosen_mix(bot: Bot, names: Sequence[str], *, may_be_new: bool = False) -> dict[str, int]:
    """The named models in equal shares, or else BOT_MIX."""
    mix = dict.fromkeys(names, 1) or bot.settings.mix
    known = dict.fromkeys(["rnn", "ngram", *tasks(), *model_names(bot.home.models)])
    for name in mix:
        if may_be_new:
            check_name(name)
        elif name not in known and name not in PRESETS:
            problem = f"no model is called {name}. The models are: {', '.join(known)}."
            problem += f" To make a new one, give `bot train {name}` a --preset or other options."
            raise click.UsageError(problem) if names else SettingsError(f"In BOT_MIX, {problem}")
    return mix


def check_name(name: str) -> None:
    if len(name) > MAX_NAME_CHARS or not re.fullmatch(MODEL_NAME, name):
        raise click.UsageError(
            f"{name!r} cannot name a model. Use up to {MAX_NAME_CHARS} lower-case letters, digits and dashes."
        )
