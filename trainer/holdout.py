"""Sets whole posts aside for validation."""

import zlib
from collections.abc import Sequence

from trainer.errors import TrainerError
from trainer.words import identity

SHARE = 0.05
MAX_POSTS = 500  # more would slow each check without changing which checkpoint wins


def hold_out(texts: Sequence[str]) -> tuple[list[str], list[str]]:
    """Training and validation posts. The choice is by hash of the words, so a repost stays beside its original."""
    hashes = [zlib.crc32(identity(text).encode()) for text in texts]
    distinct = sorted(set(hashes))
    if len(distinct) < 2:
        raise TrainerError("The corpus has only one post, and training needs hundreds. Add more with `bot import`.")
    limit = distinct[min(MAX_POSTS, max(1, int(SHARE * len(distinct))))]
    training = [text for text, value in zip(texts, hashes, strict=True) if value >= limit]
    return training, [text for text, value in zip(texts, hashes, strict=True) if value < limit]
