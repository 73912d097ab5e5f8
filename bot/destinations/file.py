"""Appends each post to posts.jsonl in the home, as {"time", "text"}."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.destinations.base import Connection, Entry, Finding, NotSent
from bot.destinations.timelines import search, unix_time
from bot.files import append_record, read_records
from bot.home import Home
from bot.settings import Settings


@dataclass
class PostsFile(Connection):
    path: Path
    account: str

    def send(self, message: str, key: int) -> str:
        with _failing_as_not_sent(self.path):
            append_record(self.path, time=datetime.fromtimestamp(time.time(), UTC).isoformat(), text=message)
        return f"written to {self.path}"

    def find(self, message: str, key: int) -> Finding:
        return search(self.timeline(), message, key, Finding.ABSENT)

    def timeline(self) -> Iterator[Entry]:
        for record in read_records(self.path, newest_first=True):
            match record:
                case {"text": str(text), "time": written}:
                    yield Entry(text, unix_time(written))


def check(home: Home, settings: Settings) -> None:
    """It has no settings."""


def length_rule(home: Home, settings: Settings) -> Callable[[str], bool]:
    return lambda _: True


@contextmanager
def connect(home: Home, settings: Settings) -> Iterator[Connection]:
    with _failing_as_not_sent(home.written):
        home.written.open("a+b").close()
    yield PostsFile(home.written, home.written.name)


@contextmanager
def _failing_as_not_sent(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NotSent(f"Cannot write to {path}: {error.strerror}. Check the disk and the file's owner.") from None
