"""Finds the processes that a test started. Other browsers may be running on the machine."""

import time
from contextlib import suppress
from pathlib import Path


def processes_using(folder):
    """The command line of each live process that names this folder in its arguments or environment."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (process / "cmdline").read_bytes()
            if bytes(folder) in command + (process / "environ").read_bytes():
                found[int(process.name)] = command.replace(b"\0", b" ").decode()
    return found


def eventually(condition, seconds=30):
    end = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < end:
        time.sleep(0.02)
    return result
