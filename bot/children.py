"""Runs `bot` commands as child processes, so that the daemon stays small and outlives whatever they do."""

import os
import subprocess
import sys
import time

from bot.home import Home


class Child:
    """It shares our standard output, but not Ctrl-C. What it says on standard error is passed on when it ends."""

    def __init__(self, home: Home, *arguments: str, timeout_seconds: float) -> None:
        self.failure: str | None = None
        """Once it has ended badly: why, in its own words if it had any."""
        self._timeout_seconds = timeout_seconds
        self._deadline = time.monotonic() + timeout_seconds
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "bot", "--home", str(home.root), *arguments],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            errors="replace",
            env={name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"},
            start_new_session=True,
        )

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
            _, marker, words = f"\n{errors}".rpartition("\nError: ")
            self.failure = " ".join(words.split()) if marker else f"It ended with code {code}. Read the daemon's log."
        return True

    def kill(self) -> None:
        with self._process:
            self._process.kill()
