"""Where posts go. A destination is a module with `check` and `connect`, and one line in this table."""

from contextlib import AbstractContextManager
from importlib import import_module
from typing import TYPE_CHECKING

from bot.destinations.base import Connection
from bot.home import Home

if TYPE_CHECKING:
    from bot.settings import Settings

DESTINATIONS = {
    "facebook-browser": "bot.destinations.facebook.posting",
    "file": "bot.destinations.file",
}


def check(home: Home, settings: Settings) -> None:
    """Raises `SettingsError` for what can be seen to be wrong without connecting."""
    import_module(DESTINATIONS[settings.destination]).check(home, settings)


def connect(home: Home, settings: Settings) -> AbstractContextManager[Connection]:
    """Entering raises `NotSent` or `SettingsError` if nothing can be published now. Leaving never raises."""
    module = import_module(DESTINATIONS[settings.destination])
    connection: AbstractContextManager[Connection] = module.connect(home, settings)
    return connection
