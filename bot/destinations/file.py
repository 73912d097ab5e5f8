"""Appends each post to posts.jsonl in the home, as {"time", "text"}."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from io import FileIO

from bot.destinations.base import Connection, NotSent
from bot.home import Home
from bot.settings import Settings


@dataclass(frozen=True)
class PostsFile:
    file: FileIO

    def send(self, message: str) -> str:
        line = json.dumps({"time": datetime.now(UTC).isoformat(), "text": message}, ensure_ascii=False) + "\n"
        size = self.file.seek(0, os.SEEK_END)
        try:
            rest = line.encode()
            while rest:
                rest = rest[self.file.write(rest) :]
            os.fsync(self.file.fileno())
        except OSError as error:
            self.file.truncate(size)
            raise NotSent(f"Cannot write to {self.file.name}: {error.strerror}. Check the disk.") from None
        return f"written to {self.file.name}"

    def rehearse(self, message: str) -> str:
        return f"{self.file.name} is writable"

    def shows(self, message: str) -> bool:
        self.file.seek(0)
        return f'"text": {json.dumps(message, ensure_ascii=False)}}}\n'.encode() in self.file.readall()


def check(home: Home, settings: Settings) -> None:
    """It has no settings."""


@contextmanager
def connect(home: Home, settings: Settings) -> Iterator[Connection]:
    path = home.root / "posts.jsonl"
    try:
        file = FileIO(str(path), "a+")
    except OSError as error:
        raise NotSent(f"Cannot open {path}: {error.strerror}. Make it a file that this user can write.") from None
    with file:
        yield PostsFile(file)
