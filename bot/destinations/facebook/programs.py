"""Finds Chromium and its driver on this machine. Nothing is ever downloaded."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.errors import SettingsError
from bot.settings import Settings

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


@dataclass(frozen=True)
class Programs:
    chromium: Path
    chromedriver: Path


def find_programs(settings: Settings) -> Programs:
    return Programs(
        _find("Chromium", BROWSERS, "BOT_CHROMIUM", settings.chromium),
        _find("chromedriver", ["chromedriver"], "BOT_CHROMEDRIVER", settings.chromedriver),
    )


def _find(title: str, usual_names: Sequence[str], setting: str, given: str | None) -> Path:
    names = [given] if given else usual_names
    found = [Path(path).absolute() for name in names if (path := shutil.which(name))]
    if usable := [path for path in found if not _is_snap(path)]:
        return usable[0]
    if found:
        raise SettingsError(
            f"{found[0]} is Ubuntu's snap, which cannot reach the bot's folders or run in a service. Install Google "
            "Chrome's .deb and the chromedriver of the same version, then set BOT_CHROMIUM and BOT_CHROMEDRIVER."
        )
    if given:
        raise SettingsError(f"{setting} is not the path of a program. Correct it, or remove it to search PATH.")
    raise SettingsError(
        f"{title} was not found. Install it (on Debian: sudo apt install chromium chromium-driver), "
        f"or set {setting} to its path."
    )


def _is_snap(path: Path) -> bool:
    """A snap's command is a link to `snap`, and Ubuntu's packages are scripts that call such a link."""
    target = path.resolve()
    if target.name == "snap" or target.is_relative_to("/snap"):
        return True
    try:
        with target.open("rb") as file:
            start = file.read(8192)
    except OSError:
        return False
    return start.startswith(b"#!") and b"/snap/bin/" in start
