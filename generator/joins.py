"""Where the n-gram can leave one real post for another, and how well each such join would read."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from generator.likeness import post_topics, word_classes
from generator.pieces import Pieces
from generator.sampling import Floats, Indices
from trainer.ngram import Ngram
from trainer.words import FULL_STOPS

LOOK_BACK = 8  # pieces
NEVER = -100.0
BLOCK = 50_000  # pieces compared at once, which bounds the memory

# What a join earns, in the units of a logit. Set on a validation split of the MIT confessions, and by reading.
SHARED_PIECES = np.array([NEVER, 0, 2, 3, 3.5, 4, 4, 4, 4], np.float32)
SHARED_CHARACTERS = 3.0  # in full once `order` characters are shared
LIKE_WORD_BEFORE = (4.0, 1.6)  # for the nearest two pieces that differ
LIKE_SENTENCE_OPENING = 2.0
SAME_MOOD = np.float32(4)  # both are questions, or neither is
SAME_CLAUSE = np.float32(1)  # both are past a comma, or neither is
SAME_TOPIC = 2.0
BETWEEN_SENTENCES = 14.0  # in place of all the above but the topic


@dataclass(frozen=True)
class Cuts:
    """Places at which posts being written could stop copying. Each field has one row for each."""

    history: Indices  # the source of the last LOOK_BACK pieces, latest first
    opening: Indices  # the source of the first piece of the current sentence
    first_post: Indices  # the real post that the writing started from


class Joins:
    def __init__(self, model: Ngram, pieces: Pieces) -> None:
        self.pieces, self.order = pieces, model.order
        self.classes, self.topics = word_classes(pieces), post_topics(pieces)
        kinds, places = pieces.kinds, np.arange(len(pieces), dtype=np.int32)

        # Pieces in the order of the suffix array: neighbours share the longest contexts.
        piece_ending_at = np.full(len(pieces.text), -1, np.int32)
        piece_ending_at[pieces.ends[:-1]] = places[:-1]
        ordered = piece_ending_at[model.contexts.by_context]
        ordered = np.append(ordered[ordered >= 0], places[-1])
        self.ordered = ordered[np.argsort(kinds[ordered], kind="stable")]
        self.rank = np.empty_like(self.ordered)
        self.rank[self.ordered] = places
        self.kind_size = np.bincount(kinds)
        self.kind_start = self.kind_size.cumsum() - self.kind_size

        self.ends_sentence = pieces.matching(rf"^\s*[{FULL_STOPS}\0]+$")
        self.sentence_start = np.minimum(_latest(self.ends_sentence) + 1, places[-1])
        self.sentence_end = _next(self.ends_sentence)
        self.post_end = _next(kinds == 0)
        self.is_question = pieces.matching("[?？]")[self.sentence_end]
        self.past_comma = _latest(pieces.matching("^[,，]$")) >= self.sentence_start
        marks = pieces.matching(r'^\s*["“”„«»()（）「」\[\]]$').cumsum()
        self.in_quotes = (marks - marks[_latest(kinds == 0)]) % 2 == 1

        # Roughly what a join away from each piece will earn, for looking ahead.
        shared = np.concatenate([self._shared_with_previous(at) for at in range(1, len(places), BLOCK)])
        best_shared = np.maximum(np.pad(shared, (0, 1)), np.pad(shared, (1, 0)))[self.rank]
        self.promise = np.where(self.ends_sentence, SHARED_PIECES[-1], SHARED_PIECES[best_shared].clip(min=-4))

    def propose(self, cuts: Indices, count: int, rng: np.random.Generator) -> Indices:
        """(cuts, count) pieces of the same kind as each cut, near and far in the suffix array."""
        kinds = self.pieces.kinds[cuts, None]
        start, size = self.kind_start[kinds], self.kind_size[kinds]
        steps = np.exp(np.log(size, dtype=np.float32) * rng.random((len(cuts), count), np.float32)).astype(np.intp)
        steps[:, 1::2] *= -1
        return self.ordered.take(start + (self.rank[cuts, None] - start + steps) % size).astype(np.intp)

    def judge(self, cuts: Cuts, targets: Indices) -> tuple[Floats, Indices]:
        """The merit of each of (cuts, count) targets, short of its `likeness`, and how many pieces it shares."""
        # `take` is several times as fast as indexing, and this is where a refill spends its time.
        pieces, cut, posts = self.pieces, cuts.history[:, :1], self.pieces.posts.take(targets)
        shared = self._shared_pieces(pieces.kinds.take(cuts.history), targets)
        characters = (pieces.ends.take(targets) - pieces.ends.take(targets - shared)).astype(np.float32)
        merit = SHARED_PIECES.take(shared) + SHARED_CHARACTERS * np.minimum(characters / self.order, 1)
        merit += SAME_MOOD * (self.is_question.take(targets) == self.is_question[cuts.opening, None])
        merit += SAME_CLAUSE * (self.past_comma.take(targets) == self.past_comma[cut])
        merit[self.ends_sentence[cut[:, 0]]] = BETWEEN_SENTENCES

        following = pieces.kinds.take(targets + 1, mode="clip")
        allowed = (
            (following != pieces.kinds[cut + 1])  # or else the copied run would simply go on
            & ~(self.ends_sentence.take(targets) & (following == 0))
            & (posts != pieces.posts[cut])
            & (posts != cuts.first_post[:, None])
            & (self.in_quotes.take(targets) == self.in_quotes[cut])
        )
        return np.where(allowed, merit, NEVER), shared

    def likeness(self, cuts: Cuts, index: Indices, targets: Indices, shared: Indices) -> Floats:
        """The rest of the merit of each target, for the cut at the same place in `index`."""

        def alike(vectors: Floats, ours: NDArray[np.integer], theirs: NDArray[np.integer]) -> Floats:
            return np.asarray(np.einsum("td,td->t", vectors.take(ours, 0), vectors.take(theirs, 0)))

        kinds, classes = self.pieces.kinds, self.classes
        merit = LIKE_SENTENCE_OPENING * alike(classes, kinds[cuts.opening[index]], kinds[self.sentence_start[targets]])
        for further, weight in enumerate(LIKE_WORD_BEFORE):
            back = np.minimum(shared + further, LOOK_BACK - 1)
            merit += weight * alike(classes, kinds[cuts.history[index, back]], kinds.take(targets - back, mode="clip"))
        merit[self.ends_sentence[targets]] = 0
        return merit + SAME_TOPIC * alike(self.topics, cuts.first_post[index], self.pieces.posts[targets])

    def _shared_with_previous(self, start: int) -> NDArray[np.int8]:
        """For a block of the ordered pieces."""
        block = self.ordered[start - 1 : start + BLOCK, None]
        contexts = self.pieces.kinds.take(block[1:] - np.arange(LOOK_BACK), mode="clip")
        return self._shared_pieces(contexts, block[:-1])[:, 0].astype(np.int8)

    def _shared_pieces(self, ours: NDArray[np.int32], targets: NDArray[np.integer]) -> Indices:
        """How far each of (rows, count) targets agrees with its row of kinds, latest first, up to LOOK_BACK - 1."""
        shared, agreeing = np.zeros(targets.size, np.intp), np.arange(targets.size)
        rows, places = agreeing // targets.shape[1], targets.ravel()
        for back in range(LOOK_BACK - 1):
            theirs = self.pieces.kinds.take(places - back, mode="clip")
            kept = np.flatnonzero((theirs == ours[:, back].take(rows)) & (theirs != 0))
            agreeing, rows, places = agreeing.take(kept), rows.take(kept), places.take(kept)
            shared[agreeing] = back + 1
        return shared.reshape(targets.shape)


def _latest(marked: NDArray[np.bool_]) -> NDArray[np.int32]:
    """For each place, the nearest marked one at or before it."""
    return np.maximum.accumulate(np.where(marked, np.arange(len(marked), dtype=np.int32), 0))


def _next(marked: NDArray[np.bool_]) -> NDArray[np.int32]:
    """For each place, the nearest marked one after it."""
    last = len(marked) - 1
    return np.pad(last - _latest(marked[::-1])[::-1][1:], (0, 1), mode="edge")
