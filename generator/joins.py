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

# What a join earns, in the units of a logit. Set on a validation split of the MIT confessions, and by reading.
SHARED_PIECES = np.array([NEVER, 0, 2, 3, 3.5, 4, 4, 4, 4], np.float32)
SHARED_CHARACTERS = 3.0  # in full once `order` characters are shared
LIKE_WORD_BEFORE = (4.0, 1.6)  # for the nearest two pieces that differ
LIKE_SENTENCE_OPENING = 2.0
SAME_MOOD = 4.0  # both are questions, or neither is
SAME_CLAUSE = 1.0  # both are past a comma, or neither is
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
        self.rank = self.ordered.argsort().astype(np.int32)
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
        shared = _shared_pieces(self._context(self.ordered[1:]), self._context(self.ordered[:-1]))
        best_shared = np.maximum(np.append(shared, 0), np.append(0, shared))[self.rank]
        self.promise = np.where(self.ends_sentence, SHARED_PIECES[-1], SHARED_PIECES[best_shared].clip(min=-4))

    def propose(self, cuts: Indices, count: int, rng: np.random.Generator) -> Indices:
        """(cuts, count) pieces of the same kind as each cut, near and far in the suffix array."""
        kinds = self.pieces.kinds[cuts, None]
        start, size = self.kind_start[kinds], self.kind_size[kinds]
        steps = (size ** rng.random((len(cuts), count))).astype(np.intp) * np.resize([1, -1], count)
        return np.asarray(self.ordered[start + (self.rank[cuts, None] - start + steps) % size], np.intp)

    def judge(self, cuts: Cuts, targets: Indices) -> tuple[Floats, NDArray[np.int32]]:
        """The merit of going on from each of (cuts, count) targets, and the words that it shares with the cut."""
        pieces, cut = self.pieces, cuts.history[:, :1]
        ours, theirs = pieces.kinds[cuts.history], self._context(targets)
        shared = _shared_pieces(ours[:, None], theirs)
        characters = pieces.ends[targets] - pieces.ends[targets - shared]

        merit = SHARED_PIECES[shared] + SHARED_CHARACTERS * np.minimum(characters / self.order, 1)
        for further, weight in enumerate(LIKE_WORD_BEFORE):
            back = np.minimum(shared + further, LOOK_BACK - 1)
            our_kind, their_kind = np.take_along_axis(ours, back, 1), pieces.kinds.take(targets - back, mode="clip")
            merit += weight * np.vecdot(self.classes[our_kind], self.classes[their_kind])
        openings = self.classes[pieces.kinds[self.sentence_start[targets]]]
        merit += LIKE_SENTENCE_OPENING * np.matvec(openings, self.classes[pieces.kinds[cuts.opening]])
        merit += SAME_MOOD * (self.is_question[targets] == self.is_question[cuts.opening, None])
        merit += SAME_CLAUSE * (self.past_comma[targets] == self.past_comma[cut])
        merit = np.where(self.ends_sentence[cut], BETWEEN_SENTENCES, merit)
        merit += SAME_TOPIC * np.matvec(self.topics[pieces.posts[targets]], self.topics[cuts.first_post])

        following = pieces.kinds.take(targets + 1, mode="clip")
        allowed = (
            (following != pieces.kinds[cut + 1])  # or else the copied run would simply go on
            & ~(self.ends_sentence[targets] & (following == 0))
            & (pieces.posts[targets] != pieces.posts[cut])
            & (pieces.posts[targets] != cuts.first_post[:, None])
            & (self.in_quotes[targets] == self.in_quotes[cut])
        )
        return np.where(allowed, merit, NEVER), pieces.words_so_far[targets] - pieces.words_so_far[targets - shared]

    def _context(self, places: NDArray[np.integer]) -> NDArray[np.int32]:
        return np.stack([self.pieces.kinds.take(places - back, mode="clip") for back in range(LOOK_BACK)], -1)


def _shared_pieces(ours: NDArray[np.int32], theirs: NDArray[np.int32]) -> Indices:
    """How many kinds agree along the last axis before the first that differs, up to LOOK_BACK - 1."""
    differs = (ours != theirs) | (theirs == 0)
    differs[..., -1] = True
    shared: Indices = differs.argmax(-1)
    return shared


def _latest(marked: NDArray[np.bool_]) -> NDArray[np.int32]:
    """For each place, the nearest marked one at or before it."""
    return np.maximum.accumulate(np.where(marked, np.arange(len(marked), dtype=np.int32), 0))


def _next(marked: NDArray[np.bool_]) -> NDArray[np.int32]:
    """For each place, the nearest marked one after it."""
    last = len(marked) - 1
    return np.pad(last - _latest(marked[::-1])[::-1][1:], (0, 1), mode="edge")
