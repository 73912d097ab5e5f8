"""Whole processes, timed from outside."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def python(*arguments: object, runs: int = 1, **settings: str) -> Cost:
    """The median run."""
    return sorted(_run([sys.executable, *map(str, arguments)], settings) for _ in range(runs))[runs // 2]


def bot(home: Path, *arguments: object, runs: int = 1, **settings: str) -> Cost:
    return python("-m", "bot", "--home", home, *arguments, runs=runs, **settings)


def peer(*arguments: object, runs: int = 1) -> Cost:
    return python("-m", "benchmarks.speed.peers", *arguments, runs=runs)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _run(command: list[str], settings: dict[str, str]) -> Cost:
    with TemporaryFile() as output, TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=os.environ | settings)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        for file in (output, errors):
            file.seek(0)
        if process.returncode:
            raise SystemExit(f"{command} failed:\n{output.read().decode()}{errors.read().decode()}")
        return Cost(seconds, usage.ru_maxrss / 1024, output.read(10_000).decode(errors="replace"))
