"""Puts equal numbers together, and lists the members of such groups."""

import numpy as np
from numpy.typing import NDArray


def group(keys: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """The order that sorts the keys, none of them negative, and which places in that order begin a new value.

    `np.unique` is several times as slow once it has to say where the values are. So each key carries its place in its
    low bits through a plain sort, and keys too wide for that take a second pass.
    """
    place_bits, order = len(keys).bit_length(), np.arange(len(keys))
    key_bits = 63 - place_bits
    for shift in range(0, int(keys.max(initial=0)).bit_length(), key_bits):
        packed = ((keys >> shift) & (2**key_bits - 1)) << place_bits
        packed |= np.arange(len(keys))
        packed.sort()
        packed &= 2**place_bits - 1
        keys, order = keys.take(packed), order.take(packed) if shift else packed
    return order, np.diff(keys, prepend=-1) > 0


def spans(starts: NDArray[np.integer], ends: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For every place in every span, which span it is in, and the place itself."""
    owners = np.repeat(np.arange(len(starts)), ends - starts)
    return owners, np.arange(len(owners)) + (ends - np.cumsum(ends - starts))[owners]
