"""The browser profile, which holds the login. One browser uses it at a time."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bot.destinations.base import NotSent
from bot.errors import SettingsError
from bot.home import Home
from bot.locks import Busy, lock


@contextmanager
def claimed_profile(home: Home) -> Iterator[Path]:
    in_use = f"The browser profile {home.browser} is in use. Finish `bot login`, or close the browser that has it open."
    with ExitStack() as stack:
        try:
            stack.enter_context(lock(home, "browser", if_busy=in_use))
            home.browser.mkdir(mode=0o700, exist_ok=True)
            home.browser.chmod(0o700)
            if _has_live_browser(home.browser):
                raise NotSent(in_use)
            # Chromium refuses to start on those left by a crash if the host's name has changed since.
            for stale in home.browser.glob("Singleton*"):
                stale.unlink()
        except Busy:
            raise NotSent(in_use) from None
        except OSError as error:
            raise SettingsError(
                f"Cannot use {error.filename}: {error.strerror}. Run the bot as the user who owns {home.root}."
            ) from None
        yield home.browser.absolute()


def _has_live_browser(profile: Path) -> bool:
    """A browser started by hand takes no lock of ours, but it listens on the profile's socket."""
    with socket.socket(socket.AF_UNIX) as probe:
        probe.settimeout(1)
        try:
            probe.connect(str((profile / "SingletonSocket").readlink()))
        except OSError:
            return False
    return True
