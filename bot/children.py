"""Runs `bot` commands as child processes, so that the daemon stays small and outlives whatever they do."""

import os
import subprocess
import sys

from bot.home import Home


def run_bot(home: Home, *arguments: str, timeout_seconds: float) -> int:
    """The child's exit code. It shares our output, but not Ctrl-C, and is killed at the deadline."""
    command = [sys.executable, "-P", "-m", "bot", "--home", str(home.root), *arguments]
    environment = {name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"}
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, env=environment, start_new_session=True, timeout=timeout_seconds, check=False
    ).returncode
