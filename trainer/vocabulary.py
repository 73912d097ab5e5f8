"""Characters as numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int32]

END = 0  # stands before and after every post
UNKNOWN = 1  # any character that the corpus lacks
END_MARK = "\0"


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


@dataclass(frozen=True)
class Vocabulary:
    characters: str  # the character of each id

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Vocabulary":
        return cls(END_MARK + "\1" + "".join(sorted(set("".join(texts)) - {END_MARK, "\1"})))

    def __len__(self) -> int:
        return len(self.characters)

    @cached_property
    def _ids(self) -> Ids:
        points = code_points(self.characters)
        table = np.full(points.max() + 2, UNKNOWN, np.int32)
        table[points] = np.arange(len(points))
        return table

    def encode(self, text: str) -> Ids:
        return self._ids.take(code_points(text), mode="clip")

    def encode_posts(self, texts: Sequence[str]) -> Ids:
        """END, the first post, END, the second post, ..., END."""
        return self.encode(END_MARK + END_MARK.join(texts) + END_MARK)

    def decode(self, ids: Ids) -> str:
        return code_points(self.characters)[ids].tobytes().decode("utf-32-le")
