"""Which model writes each post."""

import math
from collections.abc import Mapping


def interleave(mix: Mapping[str, int], count: int, start: int = 0) -> list[str]:
    """`count` names from an endless, evenly spread cycle, so that any stretch of the queue shows the mix."""
    divisor = math.gcd(*mix.values())
    shares = {name: weight // divisor for name, weight in mix.items()}
    cycle = sorted(((turn + 0.5) / share, name) for name, share in shares.items() for turn in range(share))
    return [cycle[index % len(cycle)][1] for index in range(start, start + count)]
