"""Small files in the home that must survive a crash or a full disk."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

FORMAT = 1


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields an empty file that only its owner can read. It takes the path's place if the block succeeds."""
    with NamedTemporaryFile(dir=path.parent, prefix=".new-", delete_on_close=False) as file:
        yield Path(file.name)
        os.fsync(file.fileno())
        Path(file.name).replace(path)


def write_state(path: Path, **state: object) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps({"format": FORMAT, **state}), encoding="utf-8")


def read_state(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or unusable, so it suits only what can be found out again."""
    with suppress(OSError, ValueError):
        match json.loads(path.read_bytes()):
            case dict(state) if state.pop("format", None) == FORMAT:
                return state
    return {}


def append_record(path: Path, **record: object) -> int:
    """Adds one whole line of JSON, or else nothing. Returns the file's new size."""
    with path.open("a+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        torn = size and os.pread(file.fileno(), 1, size - 1) != b"\n"
        rest = (b"\n" if torn else b"") + json.dumps(record, ensure_ascii=False).encode() + b"\n"
        try:
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)
            raise
        return file.tell()


def read_records(path: Path, *, newest_first: bool = False) -> Iterator[Any]:
    """Leaves out a line that a power cut has torn."""
    lines = path.read_bytes().split(b"\n") if path.exists() else []
    for line in reversed(lines) if newest_first else lines:
        with suppress(ValueError):
            yield json.loads(line)
