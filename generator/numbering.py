"""Strings as numbers, so that arrays can stand for a corpus."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from trainer.vocabulary import Ids


def numbered(items: Iterable[str], first: int = 0) -> tuple[Ids, dict[str, int]]:
    """The number of each item, and of each distinct one. They are numbered in the order in which they appear."""
    numbers: dict[str, int] = defaultdict(count(first).__next__)
    return np.fromiter(map(numbers.__getitem__, items), np.int32), dict(numbers)
