"""Commands that run as child processes while the page shows their progress."""

import json
import secrets
import subprocess
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from tempfile import TemporaryFile
from threading import Lock, Thread, Timer
from typing import IO, Any

from bot.children import PROGRESS_AS_JSON, last_error, start
from bot.errors import BotError
from bot.home import Home

STOP_SECONDS = 30  # for a trainer to save its work
KEPT_LINES = 50


@dataclass(frozen=True)
class Progress:
    title: str
    done: float
    note: str


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str]
    asked: Any = None  # what it was started for, to show again or to compare
    keep: Callable[[Any], Any] | None = None  # takes the JSON document that it prints, and returns the result
    limit_seconds: float | None = None  # with this, it is killed then and never sooner


class Job:
    def __init__(self, home: Home, environment: Mapping[str, str], command: Command) -> None:
        self.command, self.id, self.started = command, secrets.token_hex(8), time.time()
        self.progress: Progress | None = None
        self.result: Any = None
        self.failure: str | None = None
        self.stopped = False
        output = TemporaryFile("w+", encoding="utf-8", errors="replace", dir=home.root)  # noqa: SIM115
        environment = {**environment, PROGRESS_AS_JSON: "1", "PYTHONIOENCODING": "utf-8"}
        self._process = start(home, command.arguments, environment, stdout=output, stderr=subprocess.PIPE)
        self._thread = Thread(target=self._follow, args=[output], daemon=True)
        self._thread.start()
        if command.limit_seconds:
            self._kill_after(command.limit_seconds)

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        if self.running and not self.command.limit_seconds:
            self.stopped = True
            self._process.terminate()
            self._kill_after(STOP_SECONDS)

    def wait(self) -> None:
        self._thread.join()

    def _kill_after(self, seconds: float) -> None:
        timer = Timer(seconds, self._process.kill)
        timer.daemon = True
        timer.start()

    def _follow(self, output: IO[str]) -> None:
        said: deque[str] = deque(maxlen=KEPT_LINES)
        with output, self._process as process:
            for line in process.stderr or ():
                try:
                    self.progress = Progress(**json.loads(line))
                except ValueError, TypeError:
                    said.append(line)
            if code := process.wait():
                advice = f"It ended with code {code}. Run `bot {self.command.arguments[0]}` in a terminal to see why."
                self.failure = last_error("".join(said)) or ("Stopped." if self.stopped else advice)
                return
            output.seek(0)
            try:
                self.result = self.command.keep(json.load(output)) if self.command.keep else output.read().strip()
            except (ValueError, OSError) as error:
                self.failure = f"Its result could not be kept: {error}. Try again."


class Jobs:
    """The latest job of each command. Only one of each runs at a time."""

    def __init__(self, home: Home, environment: Mapping[str, str]) -> None:
        self._home, self._environment = home, environment
        self._latest: dict[str, Job] = {}
        self._lock = Lock()

    def get(self, name: str) -> Job | None:
        return self._latest.get(name)

    def running(self) -> set[str]:
        return {name for name, job in list(self._latest.items()) if job.running}

    def start(self, command: Command) -> Job:
        name = command.arguments[0]
        with self._lock:
            if (job := self.get(name)) and job.running:
                raise BotError(f"`bot {name}` is still running. Wait for it to finish.")
            job = self._latest[name] = Job(self._home, self._environment, command)
        return job

    def stop_all(self) -> None:
        for job in self._latest.values():
            job.stop()
        for job in self._latest.values():
            job.wait()
