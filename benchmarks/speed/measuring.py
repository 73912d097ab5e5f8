"""Whole processes, timed from outside."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median_high

from tests.web.serving import DEMO as DEMO
from tests.web.serving import Owner

type Figures = Iterator[tuple[str, object]]
"""The title and the figure of each row of a column."""

# A child's peak memory starts at its parent's size, so the parent is a small process.
LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{status} {time.perf_counter() - started} {usage.ru_maxrss}", file=sys.stderr)
"""


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 10 else 0}f} s, {self.megabytes:,.0f} MB"


def python(*arguments: object, runs: int = 1, **settings: str) -> Cost:
    """The median run."""
    return median_high(_run([sys.executable, *map(str, arguments)], settings) for _ in range(runs))


def bot(home: Path, *arguments: object, runs: int = 1, **settings: str) -> Cost:
    return python("-m", "bot", "--home", home, *arguments, runs=runs, **settings)


def peer(*arguments: object, runs: int = 1) -> Cost:
    return python("-m", "benchmarks.speed.peers", *arguments, runs=runs)


@dataclass(frozen=True)
class Server:
    """A running process, as Linux's /proc shows it."""

    pid: int

    def peak_megabytes(self) -> float:
        return int(Path(f"/proc/{self.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


@contextmanager
def review_page(home: Path, **settings: str) -> Iterator[tuple[Owner, Server]]:
    command = [sys.executable, "-m", "bot", "--home", str(home), "web", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | settings) as web:
        try:
            yield Owner(web.stdout.readline().strip()), Server(web.pid)
        finally:
            web.terminate()


def _run(command: list[str], settings: dict[str, str]) -> Cost:
    result = subprocess.run(
        [sys.executable, "-S", "-c", LAUNCHER, *command], capture_output=True, text=True, env=os.environ | settings
    )
    *errors, figures = result.stderr.splitlines()
    status, seconds, kilobytes = map(float, figures.split())
    if status:
        raise SystemExit("\n".join([f"{command} failed:", result.stdout, *errors]))
    return Cost(seconds, kilobytes / 1024, result.stdout)
