"""One file to read, wherever it lies, and its bytes as text."""

import io
import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, Any

from trainer.errors import TrainerError

HEAD_CHARS = 65_536


class Unreadable(TrainerError):
    def __init__(self, place: str | Path, problem: object) -> None:
        name = "standard input" if str(place) == "-" else str(place)
        super().__init__(f"Cannot read {name if name.isprintable() else ascii(name)}: {problem}")


@contextmanager
def naming(place: str | Path) -> Iterator[None]:
    """Puts the place into the message of whatever goes wrong in reading it."""
    try:
        yield
    except Unreadable:
        raise
    except TrainerError as error:
        raise Unreadable(place, error) from None
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise Unreadable(place, f"{error.strerror}. Check the path and its permissions.") from None
        raise Unreadable(place, "it is damaged or cut off. Download it again.") from None


@dataclass(frozen=True)
class File:
    name: str
    place: str  # for messages
    source: str  # for the corpus
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    beside: Callable[[re.Pattern[str]], list["File"]]  # the files in its folder whose whole names match

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @contextmanager
    def text(self, encoding: str | None, newline: str | None = None) -> Iterator[IO[str]]:
        try:
            with self._decoded(encoding, "strict", newline) as stream:
                yield stream
        except UnicodeError:
            raise TrainerError(
                f"it is not {encoding or 'UTF-8'} text{self._first_bad_line(encoding)}. "
                "Name its encoding, such as `--encoding cp1252`, or save it again as UTF-8."
            ) from None

    def head(self, encoding: str | None) -> str:
        with self.text(encoding) as stream:
            return stream.read(HEAD_CHARS)

    @contextmanager
    def _decoded(self, encoding: str | None, errors: str, newline: str | None) -> Iterator[IO[str]]:
        raw: Any
        with self.open() as raw:
            encoding = encoding or json.detect_encoding(raw.read(4))
            raw.seek(0)
            try:
                stream = io.TextIOWrapper(raw, encoding, errors, newline)
            except LookupError:
                raise TrainerError(f"{encoding} is not a known encoding. Try utf-8, cp1252 or mac-roman.") from None
            if stream.read(1) != "\ufeff":
                stream.seek(0)
            yield stream

    def _first_bad_line(self, encoding: str | None) -> str:
        try:
            with self._decoded(encoding, "replace", None) as stream:
                return next((f" at line {number}" for number, line in enumerate(stream, 1) if "\ufffd" in line), "")
        except UnicodeError:  # UTF-16 without its mark fails whatever the error handler
            return ""
