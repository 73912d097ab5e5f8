"""forgotten.json: hashes of the posts that were taken out of the corpus, by which a copy of one is still known."""

import base64
import json
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from trainer.atomic import replace_file
from trainer.errors import TrainerError
from trainer.words import identity, words

FORMAT = 1
HASH = np.dtype("<u8")
# By a post's length in words, the shortest shared run that makes it a copy. A longer post counts as the longest here.
# A test holds this to the generator's originality rule.
COPIED_RUN = {5: 4, 6: 5, 7: 5, 8: 6, 9: 7, 10: 8}


class Forgotten:
    def __init__(self, hashes: NDArray[np.uint64]) -> None:
        self._hashes = hashes  # sorted

    def __bool__(self) -> bool:
        return bool(len(self._hashes))

    @classmethod
    def read(cls, path: Path) -> "Forgotten":
        """A missing file means that nothing was forgotten."""
        if not path.exists():
            return cls(np.empty(0, HASH))
        try:
            document = json.loads(path.read_bytes())
            if document["format"] > FORMAT:
                raise TrainerError(f"{path} was written by a newer release. Upgrade confessions-bot.")
            return cls(np.sort(np.frombuffer(base64.b64decode(document["hashes"], validate=True), HASH)))
        except (ValueError, KeyError, TypeError):
            raise TrainerError(
                f"{path} is damaged. Restore a backup. Without one, delete it and run `bot train`; "
                "an import can then bring forgotten posts back."
            ) from None

    def write(self, path: Path) -> None:
        hashes = base64.b64encode(self._hashes.tobytes()).decode()
        replace_file(path, json.dumps({"format": FORMAT, "hashes": hashes}).encode())

    def plus(self, texts: Iterable[str]) -> "Forgotten":
        new = [_hashes(text, words(text), set(COPIED_RUN.values())) for text in texts]
        return Forgotten(np.unique(np.concatenate([self._hashes, *new])))

    def __or__(self, other: "Forgotten") -> "Forgotten":
        return Forgotten(np.union1d(self._hashes, other._hashes))

    def holds(self, text: str) -> bool:
        """Whether it is one of the forgotten posts itself."""
        return self._knows(_hashes(text, (), ()))

    def is_copied_by(self, text: str) -> bool:
        """Whole or in part."""
        if not self:
            return False
        post = words(text)
        run = COPIED_RUN.get(min(len(post), max(COPIED_RUN)))
        return self._knows(_hashes(text, post, [run] if run else []))

    def _knows(self, hashes: NDArray[np.uint64]) -> bool:
        return bool(self and (self._hashes.take(self._hashes.searchsorted(hashes), mode="clip") == hashes).any())


def _hashes(text: str, post: Sequence[str], lengths: Iterable[int]) -> NDArray[np.uint64]:
    runs = (" ".join(post[start : start + length]) for length in lengths for start in range(len(post) - length + 1))
    digests = (blake2b(each.encode(errors="replace"), digest_size=8).digest() for each in (identity(text), *runs))
    return np.frombuffer(b"".join(digests), HASH)
