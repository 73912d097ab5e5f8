"""Sets whole posts aside for validation."""

import zlib
from collections.abc import Sequence
from itertools import accumulate

from trainer.errors import TrainerError
from trainer.words import identity

SHARE = 0.05
MAX_CHARS = 100_000  # more would slow each check without changing which checkpoint wins


def hold_out(texts: Sequence[str], most: int = 0) -> tuple[list[str], list[str]]:
    """Training and validation posts.

    The choice is by hash of the words, so a repost stays beside its original, and a post stays on its side as the
    corpus grows. `most` thins the training side to about that many posts.
    """
    hashes = [zlib.crc32(identity(text).encode()) for text in texts]
    if len(set(hashes)) < 2:
        raise TrainerError("The corpus has only one post, and training needs hundreds. Add more with `bot import`.")
    limit = min(max(int(SHARE * 2**32), min(hashes) + 1), max(hashes))  # neither side may be empty
    top = sorted(value for value in hashes if value >= limit)[: most or None][-1]
    training = [text for text, value in zip(texts, hashes, strict=True) if limit <= value <= top]
    validation = [text for text, value in zip(texts, hashes, strict=True) if value < limit]
    return training, validation[: 1 + sum(size < MAX_CHARS for size in accumulate(map(len, validation)))]
