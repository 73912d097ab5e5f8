"""Reads JSON and JSON Lines an entry at a time, so that memory does not grow with the file."""

import json
import re
from collections.abc import Collection, Iterator
from typing import IO, Any

from trainer.errors import TrainerError

CHUNK_CHARS = 1 << 18
MAX_ENTRY_CHARS = 16_000_000
MARGIN = 16  # a number or an escape this near the buffer's end may go on in the next chunk
SPACE = re.compile(r"[\s\ufeff]*")
COMMA = re.compile(r"\s*,\s*")


class JsonStream:
    def __init__(self, stream: IO[str], prefix: str = "") -> None:
        """`prefix` is what the file holds before its JSON."""
        self._stream = stream
        self._decode = json.JSONDecoder(strict=False).raw_decode
        self._buffer, self._position, self._ended = stream.read(len(prefix)), len(prefix), False
        self._lines_before = self._columns_before = 0

    def entries(self, list_keys: Collection[str]) -> Iterator[Any]:
        """Each document, or its elements if it is a list. A large object gives its lists under `list_keys`."""
        while start := self._peek():
            if start == "[":
                yield from self._elements()
            elif start == ";":
                self._position += 1
            elif found := self._try_value() or self._try_value_after_filling():
                yield found[0]
            elif start == "{":
                yield from self._large_object(list_keys)
            else:
                yield self._value()

    def _elements(self) -> Iterator[Any]:
        self._take("[")
        while self._peek() != "]":
            yield self._value()
            while comma := COMMA.match(self._buffer, self._position):
                # The usual case, without the calls that deal with the buffer's end and with errors.
                try:
                    value, end = self._decode(self._buffer, comma.end())
                except (ValueError, RecursionError):
                    break
                if end + MARGIN > len(self._buffer):
                    break
                self._position = end
                yield value
            if self._peek() != "]":
                self._take(",")
        self._take("]")

    def _large_object(self, list_keys: Collection[str]) -> Iterator[Any]:
        rest, has_list = {}, False
        self._take("{")
        while self._peek() != "}":
            key = str(self._value())
            self._take(":")
            if key in list_keys and self._peek() == "[":
                has_list = True
                yield from self._elements()
            else:
                rest[key] = self._value()
            if self._peek() != "}":
                self._take(",")
        self._take("}")
        if not has_list:
            yield rest

    def _value(self) -> Any:
        self._peek()
        while not (found := self._try_value()):
            if len(self._buffer) - self._position > MAX_ENTRY_CHARS:
                raise TrainerError(
                    f"the entry at {self._place(self._position)} is over {MAX_ENTRY_CHARS:,} characters long. "
                    "Give the posts as a list, or as JSON Lines."
                )
            self._fill()
        return found[0]

    def _try_value_after_filling(self) -> tuple[Any] | None:
        """Twice, because only the second read can show that the file ends with this value."""
        self._fill()
        self._fill()
        return self._try_value()

    def _try_value(self) -> tuple[Any] | None:
        """None if the value may go on beyond the buffer."""
        try:
            value, end = self._decode(self._buffer, self._position)
        except json.JSONDecodeError as error:
            unterminated = error.msg.startswith("Unterminated")
            if not self._ended and (unterminated or error.pos + MARGIN > len(self._buffer)):
                return None
            raise self._fault(error.pos, error.msg.removesuffix(" starting at"), unterminated) from None
        except (RecursionError, ValueError):
            raise TrainerError(
                f"the JSON at {self._place(self._position)} is nested too deeply or holds a huge number. "
                "Give a list of posts."
            ) from None
        if not self._ended and end + MARGIN > len(self._buffer):
            return None
        self._position = end
        return (value,)

    def _peek(self) -> str:
        """Moves to the next character that is not a space. Empty at the end of the file."""
        while True:
            if space := SPACE.match(self._buffer, self._position):
                self._position = space.end()
            if self._position < len(self._buffer) or not self._fill():
                return self._buffer[self._position : self._position + 1]

    def _take(self, character: str) -> None:
        if self._peek() != character:
            raise self._fault(self._position, f"Expecting '{character}'", cut_off=False)
        self._position += 1

    def _fill(self) -> bool:
        """Reads at least as much as is left, so that a long entry is parsed only a few times."""
        self._lines_before, self._columns_before = self._locate(self._position)
        left = self._buffer[self._position :]
        more = self._stream.read(max(CHUNK_CHARS, len(left)))
        self._buffer, self._position, self._ended = left + more, 0, not more
        return bool(more)

    def _locate(self, position: int) -> tuple[int, int]:
        lines = self._buffer.count("\n", 0, position)
        column = position - self._buffer.rfind("\n", 0, position) - 1
        return self._lines_before + lines, column if lines else self._columns_before + column

    def _place(self, position: int) -> str:
        line, column = self._locate(position)
        return f"line {line + 1}, column {column + 1}"

    def _fault(self, position: int, cause: str, cut_off: bool) -> TrainerError:
        state = "cut off" if cut_off or not self._buffer[position:].strip() else "broken"
        return TrainerError(
            f"the JSON is {state} at {self._place(position)} ({cause}). Mend that place, or download the file again."
        )
