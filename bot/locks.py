"""Locks between processes. The kernel releases them when the holder dies, so none goes stale."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import IO

from bot.errors import BotError
from bot.home import Home

GLANCE_SECONDS = 0.1  # `is_held` takes the lock for a moment, which must not count as holding it


class Busy(BotError):
    pass


@contextmanager
def lock(home: Home, name: str, *, if_busy: str | None = None) -> Iterator[None]:
    """Hold the named lock. Waits for it, unless `if_busy` gives a message to raise `Busy` with."""
    with home.lock(name).open("a") as file:
        if not if_busy:
            fcntl.flock(file, fcntl.LOCK_EX)
        elif not _take(file, fcntl.LOCK_EX):
            time.sleep(GLANCE_SECONDS)
            if not _take(file, fcntl.LOCK_EX):
                raise Busy(if_busy)
        yield


def training_lock(home: Home) -> AbstractContextManager[None]:
    return lock(home, "train", if_busy="Another training is running in this home. Wait for it to finish.")


def is_held(home: Home, name: str) -> bool:
    with home.lock(name).open("a") as file:
        return not _take(file, fcntl.LOCK_SH)


def _take(file: IO[str], kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
