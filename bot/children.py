"""Runs `bot` commands as child processes, so that the daemon stays small and outlives whatever they do."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from typing import Any

from bot.home import Home

PROGRESS_AS_JSON = "CONFESSIONS_BOT_JSON_PROGRESS"
"""With this in its environment, a command's progress bars are lines of {"title", "done", "note"}."""


def start(
    home: Home, arguments: Sequence[str], environment: Mapping[str, str], **streams: Any
) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "bot", "--home", str(home.root), *arguments],
        stdin=subprocess.DEVNULL,
        errors="replace",
        env={name: value for name, value in environment.items() if name != "NOTIFY_SOCKET"},
        start_new_session=True,
        **streams,
    )


def last_error(errors: str) -> str | None:
    """The message with which a command failed, from all that it said on standard error."""
    _, marker, words = f"\n{errors}".rpartition("\nError: ")
    return " ".join(words.split()) if marker else None


class Child:
    """It shares our standard output, but not Ctrl-C. What it says on standard error is passed on when it ends."""

    def __init__(self, home: Home, *arguments: str, timeout_seconds: float) -> None:
        self.failure: str | None = None
        """Once it has ended badly: why, in its own words if it had any."""
        self._timeout_seconds = timeout_seconds
        self._deadline = time.monotonic() + timeout_seconds
        self._process = start(home, arguments, os.environ, stderr=subprocess.PIPE)

    def wait(self, seconds: float = float("inf")) -> bool:
        """Whether it has ended. It is killed at its deadline."""
        try:
            errors = self._process.communicate(timeout=max(0.05, min(seconds, self._deadline - time.monotonic())))[1]
        except subprocess.TimeoutExpired:
            if time.monotonic() < self._deadline:
                return False
            self.kill()
            self.failure = f"It was killed after {self._timeout_seconds:g} seconds."
            return True
        sys.stderr.write(errors)
        if code := self._process.returncode:
            self.failure = last_error(errors) or f"It ended with code {code}. Read the daemon's log."
        return True

    def finish(self) -> str | None:
        """Waits for its end, and returns the failure."""
        while not self.wait():
            pass
        return self.failure

    def kill(self) -> None:
        with self._process:
            self._process.kill()
