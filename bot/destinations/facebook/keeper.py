"""A small process that runs chromedriver and cleans up after it: keeper.py CHROMEDRIVER [SECONDS].

It outlives the bot on purpose. Its input closes when the bot is done or dies, even by `kill -9`. Then, or after
SECONDS, it kills the driver and the browser and removes their temporary folder.

It prints the driver's port as soon as that is known, and at the end the last things that the two programs said.
It imports only the standard library, so that it starts in milliseconds.
"""

import os
import re
import select
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

# Chromium puts a socket 46 bytes below its temporary folder, and a socket's path may have only 103.
LONGEST_TEMP_PATH = 35
LOG_BYTES = 8192
EXIT_SECONDS = 3
# The driver takes a free IPv6 port, and gives up if the same number is in use for IPv4.
PORT_TAKEN = re.compile(rb"IPv[46] port not available\. Exiting\.\.\.\s*\Z")
PORT_TRIES = 20


def main(chromedriver: str, seconds: str | None = None) -> None:
    deadline = time.monotonic() + float(seconds) if seconds else None
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    for _ in range(PORT_TRIES):
        if not PORT_TAKEN.search(log := _run(chromedriver, deadline)):
            break
    os.write(sys.stdout.fileno(), b"\n" + log)


def _run(chromedriver: str, deadline: float | None) -> bytes:
    parent = None if len(os.fsencode(tempfile.gettempdir())) <= LONGEST_TEMP_PATH else "/tmp"
    with tempfile.TemporaryDirectory(prefix="bot-browser-", dir=parent, ignore_cleanup_errors=True) as folder:
        # Should the keeper be killed along with the bot, this shell's input closes and it kills its own group.
        leader = subprocess.Popen(["/bin/sh", "-c", "read _; kill -9 0"], stdin=subprocess.PIPE, process_group=0)
        driver = subprocess.Popen(
            [chromedriver, "--port=0", "--enable-chrome-logs"],
            env={**os.environ, "TMPDIR": folder, "HOME": folder},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            process_group=leader.pid,
        )
        assert driver.stdout
        output = driver.stdout.fileno()
        try:
            log = _watch(output, deadline)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(leader.pid, signal.SIGKILL)
            driver.wait()
            leader.wait()
            # Chromium's crash handler leaves the group, but it holds this pipe until it has exited too.
            while select.select([output], [], [], EXIT_SECONDS)[0] and os.read(output, LOG_BYTES):
                pass
    return log


def _watch(output: int, deadline: float | None) -> bytes:
    """Follow the driver's output until it is time to stop, and return the end of it."""
    log, announced = b"", False
    while deadline is None or time.monotonic() < deadline:
        timeout = None if deadline is None else max(0, deadline - time.monotonic())
        ready = select.select([output, sys.stdin.fileno()], [], [], timeout)[0]
        if output in ready:
            if not (chunk := os.read(output, LOG_BYTES)):
                break
            log = (log + chunk)[-LOG_BYTES:]
            if not announced and (match := re.search(rb"started successfully on port (\d+)\.", log)):
                os.write(sys.stdout.fileno(), match[1] + b"\n")
                announced = True
        elif ready:
            break
    return log


if __name__ == "__main__":
    main(*sys.argv[1:])
