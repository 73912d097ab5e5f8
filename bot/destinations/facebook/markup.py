"""The table of selectors and labels: markup.toml, with the operator's facebook.toml laid over it."""

import tomllib
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path
from typing import Any

from bot.errors import SettingsError
from bot.home import Home

type Markup = dict[str, dict[str, str | list[str]]]

OVERRIDE_FILE = "facebook.toml"


def load_markup(home: Home) -> Markup:
    markup: Markup = tomllib.loads(files(__package__).joinpath("markup.toml").read_text(encoding="utf-8"))
    path = home.root / OVERRIDE_FILE
    for section, entries in _read(path).items():
        _check_known(section, markup, f"{path}: [{section}]")
        if not isinstance(entries, dict):
            raise SettingsError(f"{path}: {section} must be a heading. Write [{section}], with its entries below it.")
        for key, value in entries.items():
            place = f"{path}: {section}.{key}"
            _check_known(key, markup[section], place)
            if isinstance(markup[section][key], str):
                if not _is_text(value):
                    raise SettingsError(f"{place} must be a CSS selector in quotes, such as '[role=dialog]'.")
            elif not isinstance(value, list) or not all(map(_is_text, value)):
                raise SettingsError(f'{place} must be a list of texts, none of them blank, such as ["one", "two"].')
            markup[section][key] = value
    return markup


def _is_text(value: object) -> bool:
    # A blank label or phrase would match everything.
    return isinstance(value, str) and bool(value.strip().removesuffix("*").strip())


def _check_known(name: str, known: Collection[str], place: str) -> None:
    if name not in known:
        raise SettingsError(f"{place} is unknown. Use one of: {', '.join(known)}.")


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise SettingsError(f"{path} is not valid TOML: {error}. Correct it or remove it.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}. Make it a file that this user can read.") from None
