"""Where posts go. A destination is a module with the three functions below, and one line in this table."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib import import_module
from typing import TYPE_CHECKING

from bot.destinations.base import Connection
from bot.home import Home

if TYPE_CHECKING:
    from bot.settings import Settings

DESTINATIONS = {
    "facebook-browser": "bot.destinations.facebook.posting",
    "facebook-graph": "bot.destinations.graph",
    "mastodon": "bot.destinations.mastodon",
    "bluesky": "bot.destinations.bluesky",
    "file": "bot.destinations.file",
}


def check(home: Home, settings: Settings) -> None:
    """Raises `SettingsError` for what can be seen to be wrong without connecting."""
    import_module(DESTINATIONS[settings.destination]).check(home, settings)


def length_rule(home: Home, settings: Settings) -> Callable[[str], bool]:
    """Whether a whole message fits. It connects to nothing: a server's limit is the last one seen, or the usual one."""
    rule: Callable[[str], bool] = import_module(DESTINATIONS[settings.destination]).length_rule(home, settings)
    return rule


def connect(home: Home, settings: Settings) -> AbstractContextManager[Connection]:
    """Entering raises `NotSent` or `SettingsError` if nothing can be published now. Leaving never raises."""
    module = import_module(DESTINATIONS[settings.destination])
    module.check(home, settings)
    connection: AbstractContextManager[Connection] = module.connect(home, settings)
    return connection
