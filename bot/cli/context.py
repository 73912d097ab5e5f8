"""What the commands share: the bot they act on, common options, and where output goes."""

import json
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

import click

from bot.errors import BotError, SettingsError
from bot.home import Home
lazy from bot.settings import Settings, load_settings


@dataclass(frozen=True)
class Bot:
    place: Home
    environment: Mapping[str, str]

    @cached_property
    def home(self) -> Home:
        """The home, which `bot init` must have made."""
        made = [path for path in (self.place.queue, self.place.env) if path.exists()]
        if not made:
            raise BotError(
                f"{self.place.root} is not a bot's home. Run `bot init` there, or name the home with `bot --home DIR`."
            )
        if made[0].stat().st_uid != os.geteuid():
            raise SettingsError(
                f"{made[0]} belongs to another user, who could not read what this one writes. "
                "Run the command as that user: sudo -u USER bot ..."
            )
        return self.place

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.place.env, self.environment)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
seed_option = click.option("--seed", type=click.IntRange(0, 2**63 - 1), help="Make the run repeatable.")


def show(as_json: bool, document: object, text: str) -> None:
    """A command's result."""
    if as_json or text:
        click.echo(json.dumps(document, ensure_ascii=False) if as_json else text)


def say(message: str) -> None:
    """Progress and advice, which stay out of a pipe."""
    click.echo(message, err=True)


def one_line(text: str) -> str:
    return text.replace("\n", " ⏎ ")


def load_lean_sqlite_utils() -> None:
    """It loads numpy and pandas whenever it can, only to know their types. They would outweigh the daemon."""
    hidden = [name for name in ("numpy", "pandas") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        import_module("sqlite_utils")
    finally:
        for name in hidden:
            del sys.modules[name]
