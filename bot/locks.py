"""Locks between processes. The kernel releases them when the holder dies, so none goes stale."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import BotError
from bot.home import Home


class Busy(BotError):
    pass


@contextmanager
def lock(home: Home, name: str, *, if_busy: str | None = None) -> Iterator[None]:
    """Hold the named lock. Waits for it, unless `if_busy` gives a message to raise `Busy` with."""
    with (home.root / f".{name}.lock").open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | (fcntl.LOCK_NB if if_busy else 0))
        except BlockingIOError:
            raise Busy(if_busy) from None
        yield


def is_held(home: Home, name: str) -> bool:
    try:
        with lock(home, name, if_busy="held"):
            return False
    except Busy:
        return True
