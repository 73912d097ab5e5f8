"""Whether a post copies a real one. The filter and `bot evaluate` share this measure."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from generator.numbering import numbered
from trainer.words import identity, word_stream, words

RUN = 8  # real posts, reposts aside, share this many words in a row under 1% of the time
SHORT_POST = 5
MOST_COPIED_SHARE = 0.7
BLANK = re.compile(r"\b_+\b")  # punctuation, but it stands for a word, such as a name that was taken out

Hashes = NDArray[np.uint64]
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Originality:
    """Runs of words are compared by a 64-bit hash. A collision can only turn a good post away."""

    def __init__(self, corpus: Sequence[str]) -> None:
        self._identities = {identity(text) for text in corpus}
        ids, self.vocabulary = numbered(word_stream(corpus), first=2)
        self._ids = ids.view(np.uint32)
        self.vocabulary.pop("", None)
        self._short_runs = list(islice(self._runs(), RUN))
        filled = [BLANK.sub("blank", text) for text in corpus if _has_blank(text)]
        self._with_blanks = Originality(filled) if filled else None

    def are_copies(self, texts: Sequence[str]) -> list[bool]:
        posts = [words(text) for text in texts]
        return [
            run >= RUN
            or (len(post) >= SHORT_POST and run > MOST_COPIED_SHARE * len(post))
            or identity(text) in self._identities
            or self._is_copy_counting_blanks(text)
            for text, post, run in zip(texts, posts, self.longest_runs(posts, RUN), strict=True)
        ]

    def longest_runs(self, posts: Sequence[Sequence[str]], limit: int) -> list[int]:
        """For each post, the most words in a row that it shares with one real post, up to `limit`."""
        # 1 stands for an unknown word and for the end of a post. The corpus has no 1, so no run crosses it.
        ids = np.fromiter((self.vocabulary.get(word, 1) for post in posts for word in (*post, "")), np.uint64)
        owner = np.repeat(np.arange(len(posts)), [len(post) + 1 for post in posts])
        longest = np.zeros(len(posts), int)
        starts, hashes = np.arange(len(ids)), np.zeros(len(ids), np.uint64)
        for length, known in zip(range(1, limit + 1), self._short_runs if limit <= RUN else self._runs(), strict=False):
            hashes = _extend(hashes, ids[starts + length - 1])
            found = known.take(known.searchsorted(hashes), mode="clip") == hashes
            found &= ids[starts + length - 1] != 1
            starts, hashes = starts[found], hashes[found]
            longest[owner[starts]] = length
            if not len(starts):
                break
        return [int(length) for length in longest]

    def _is_copy_counting_blanks(self, text: str) -> bool:
        return bool(
            self._with_blanks and _has_blank(text) and self._with_blanks.are_copies([BLANK.sub("blank", text)])[0]
        )

    def _runs(self) -> Iterator[Hashes]:
        """The corpus's runs of each length from 1, sorted."""
        hashes = np.zeros(len(self._ids), np.uint64)
        for further in count():
            hashes = _extend(hashes, np.roll(self._ids, -further))
            yield np.sort(hashes)


def _has_blank(text: str) -> bool:
    return "_" in text and bool(BLANK.search(text))


def _extend(hashes: Hashes, ids: NDArray[np.unsignedinteger]) -> Hashes:
    return np.asarray(((hashes ^ (hashes >> np.uint64(29))) + ids) * MULTIPLIER)
