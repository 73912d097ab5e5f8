"""Reads the settings from `.env` and the environment. No message repeats a value, which may be a secret."""

import io
import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from dotenv.parser import parse_stream

from bot.errors import SettingsError
from bot.settings.schema import SETTINGS, Settings

NAMES = [each.name for each in SETTINGS.values()]


def load_settings(path: Path, environment: Mapping[str, str]) -> Settings:
    given = _read_env_file(path)
    for name, text in environment.items():
        if name in NAMES or (name.startswith("BOT_") and name != "BOT_HOME"):
            given[name] = (text, "in the environment")
    for name, (_, place) in given.items():
        _check_name(name, place)

    parsed: dict[str, Any] = {}
    for attribute, each in SETTINGS.items():
        text, place = given.get(each.name, ("", ""))
        text = text.strip() or each.default
        try:
            parsed[attribute] = each.parse(text) if text else None
        except ValueError as error:
            raise SettingsError(f"{each.name} ({place}) {error}.") from None
    return Settings(**parsed)


def _check_name(name: str, place: str) -> None:
    if name in NAMES:
        return
    if name == "BOT_HOME":
        raise SettingsError(f"BOT_HOME ({place}) cannot be set there. Use `bot --home DIR` or the environment.")
    close = get_close_matches(name.upper(), NAMES, n=1, cutoff=0.8)
    if close:
        raise SettingsError(f"{name} ({place}) is not a setting. Did you mean {close[0]}?")
    if name.upper().startswith("BOT_"):
        raise SettingsError(f"{name} ({place}) is not a setting. Remove it. The settings are: {', '.join(NAMES)}.")


def _read_env_file(path: Path) -> dict[str, tuple[str, str]]:
    """Each name's text, and the place where it stands."""
    try:
        content = path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return {}
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}. Run the bot as the user who owns it.") from None

    given = {}
    for key, value, original, malformed in parse_stream(io.StringIO(content)):
        blank_lines = original.string.removesuffix(original.string.lstrip()).count("\n")
        place = f"{path}, line {original.line + blank_lines}"
        # An unclosed quote that a later one closes swallows the settings between them without an error.
        if malformed or (key and value is None) or re.search(r"\n#?[A-Z]+_[A-Z_]+=", value or ""):
            raise SettingsError(f"Cannot read {place}. Write NAME=value, and close any quote.")
        if key and value is not None:
            given[key] = (value, place)
    return given
