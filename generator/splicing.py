"""The n-gram, steered away from copying.

Left alone, an n-gram of high order follows one real post until chance moves it to another with the same context.
Here it must move before the copied run grows too long, and it weighs every place where it could.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from generator.joins import LOOK_BACK, NEVER, Cuts, Joins
from generator.originality import MOST_COPIED_SHARE, RUN
from generator.pieces import Pieces
from generator.sampling import Floats, Indices, Sampler, Style, add_noise, best_of, best_of_each, longest_allowed
from trainer.ngram import Ngram

TRIES = 4  # posts written for each one kept
REACH = 9  # the most pieces copied between two joins
TARGETS = 12  # weighed for each cut
# Leaving out the moves this far behind spares six in seven, and changes one choice in a hundred.
MARGIN, USUAL_LIKENESS = 4.0, np.float32(4)
THREADS = 2  # the same on every machine, so that a seed gives the same posts
ENDS_AFTER = 0.8  # of the length aimed at

# What a move earns beside the merit of its join.
WORD_COPIED = 0.8  # fewer joins, fewer chances to go wrong
PROMISE = 0.8  # of the best join that can follow
SENTENCE_CAN_END = 2.0
SAME_SPEAKER = 4.0
WORN = 1.5  # times the log of how often earlier posts went the same way


@dataclass
class Drafts:
    """Posts being written, one a row."""

    sources: Indices  # (rows, pieces) where each piece was copied from, after LOOK_BACK end marks
    size: Indices  # columns filled
    place: Indices  # copying goes on after this piece
    run: Indices  # words copied from the current source
    longest_run: Indices
    characters: Indices
    aim: Indices
    opening: Indices  # the source of the current sentence's first piece
    sentence_size: Indices  # in pieces
    first_post: Indices
    voice: Indices  # of the speaker; 0 for nobody
    merit: Floats  # summed over the joins
    joins: Indices
    finished: NDArray[np.bool_]


class Splicer(Sampler):
    def __init__(self, model: Ngram, style: Style, speakers: Sequence[str]) -> None:
        """`speakers` has one for each post of the corpus."""
        self.pieces = Pieces.of(model.vocabulary.decode(model.contexts.ids))
        self.joins = Joins(model, self.pieces)
        self.prefix, self.anchors = style.prefix, self.pieces.anchors(style.prefix)
        self.temperature = 1.0 if style.temperature is None else style.temperature
        self.voices = {name: number for number, name in enumerate(dict.fromkeys(["", *speakers]))}
        self.voice = np.array([self.voices[name] for name in (*speakers, "")], np.int32)[self.pieces.posts]
        self.uses, self.wear = np.zeros((2, len(self.pieces)), np.float32)

        # For each piece, the best that can follow with 0, 1, ... more words to copy.
        self.outlook = np.full((len(self.pieces), RUN), -4, np.float32)
        places, words = np.arange(len(self.pieces)), self.pieces.words_so_far
        for step in range(1, REACH):
            later = np.minimum(places + step, self.joins.post_end)
            copied = words[later] - words
            fits = copied < RUN
            worth = np.maximum(
                self.outlook[fits, copied[fits]], (self.joins.promise[later] + WORD_COPIED * copied)[fits]
            )
            self.outlook[fits, copied[fits]] = worth
        np.maximum.accumulate(self.outlook, 1, out=self.outlook)
        self.words_to_sentence_end = words[self.joins.sentence_end] - words
        self.words_to_post_end = words[self.joins.post_end] - words

    def draw(self, lengths: Indices, speakers: Sequence[str], rng: np.random.Generator) -> list[str | None]:
        voices = np.array([self.voices.get(name, 0) for name in speakers]).repeat(TRIES)
        anchors = rng.choice(self.anchors, len(voices))
        anchor_voices = self.voice[self.pieces.ends.searchsorted(self.anchors)]
        for voice in np.intersect1d(voices[voices > 0], anchor_voices):
            anchors[voices == voice] = rng.choice(self.anchors[anchor_voices == voice], np.sum(voices == voice))
        drafts = self._start(anchors, lengths.repeat(TRIES), voices)
        with ThreadPoolExecutor() as threads:
            shares = np.array_split(np.arange(len(anchors)), THREADS)
            list(threads.map(partial(self._finish, drafts), shares, rng.spawn(THREADS)))

        kept = best_of(drafts.finished, drafts.merit / drafts.joins.clip(min=1), TRIES)
        copied = {row: drafts.sources[row, LOOK_BACK : drafts.size[row] - 1] for row in kept}
        used = np.concatenate(list(copied.values()))
        np.add.at(self.uses, used, 1)
        self.wear[used] = WORN * np.log1p(self.uses[used])
        return [self._text(anchors[row], copied[row]) if drafts.finished[row] else None for row in kept]

    def _text(self, anchor: int, copied: Indices) -> str:
        text, ends = self.pieces.text, self.pieces.ends
        rest_of_piece = text[anchor + 1 : ends[ends.searchsorted(anchor)] + 1]
        spans = zip((ends[copied - 1] + 1).tolist(), (ends[copied] + 1).tolist(), strict=True)
        return (self.prefix + rest_of_piece + "".join([text[start:end] for start, end in spans])).strip()

    def _finish(self, drafts: Drafts, rows: Indices, rng: np.random.Generator) -> None:
        while len(rows):
            rows = self._advance(drafts, rows, rng)

    def _start(self, anchors: Indices, aims: Indices, voices: Indices) -> Drafts:
        pieces, zeros = self.pieces, np.zeros(len(anchors), np.intp)
        place = pieces.ends.searchsorted(anchors)
        words = aims * pieces.words_so_far[-1] / len(pieces.text)
        return Drafts(
            sources=np.zeros((len(anchors), LOOK_BACK + longest_allowed(aims).max() + REACH), np.intp),
            size=zeros + LOOK_BACK,
            place=place,
            run=zeros + 2 * bool(self.prefix),
            longest_run=(MOST_COPIED_SHARE * words).astype(np.intp).clip(3, RUN - 1),
            characters=zeros + len(self.prefix),
            aim=aims,
            opening=self.joins.sentence_start[place].astype(np.intp),
            sentence_size=zeros.copy(),
            first_post=pieces.posts[place].astype(np.intp),
            voice=voices,
            merit=np.zeros(len(anchors)),
            joins=zeros.copy(),
            finished=np.zeros(len(anchors), bool),
        )

    def _advance(self, drafts: Drafts, rows: Indices, rng: np.random.Generator) -> Indices:
        """Copy a few pieces into each row, and end it or join it to another source. Returns the rows that go on."""
        pieces, joins = self.pieces, self.joins
        steps = np.arange(1, REACH + 1)
        start = drafts.place[rows, None]
        ahead = np.minimum(start + steps, joins.post_end[start])  # (rows, REACH)
        drafts.sources[rows[:, None], drafts.size[rows, None] + steps - 1] = ahead
        copied = pieces.words_so_far[ahead] - pieces.words_so_far[start]
        within_run = drafts.run[rows, None] + copied <= drafts.longest_run[rows, None]
        characters = drafts.characters[rows, None] + pieces.ends[ahead] - pieces.ends[start]
        at_end = pieces.kinds[ahead] == 0

        can_end = within_run & at_end & (characters > ENDS_AFTER * drafts.aim[rows, None])
        ending = can_end.any(1) & (drafts.joins[rows] > 0)
        drafts.finished[rows[ending]] = True
        drafts.size[rows[ending]] += can_end[ending].argmax(1) + 1

        # From here on, one entry for each place at which a row could be cut.
        index, step = np.nonzero(within_run & ~at_end & ~ending[:, None])
        row, cut, characters = rows[index], ahead[index, step], characters[index, step]
        is_new_sentence = joins.sentence_start[cut] > drafts.place[row] + 1
        opening = np.where(is_new_sentence, joins.sentence_start[cut], drafts.opening[row])
        sentence_size = np.where(is_new_sentence, cut + 1 - opening, drafts.sentence_size[row] + step + 1)
        history = drafts.sources[row[:, None], (drafts.size[row] + step)[:, None] - np.arange(LOOK_BACK)]
        targets = joins.propose(cut, TARGETS, rng)  # (cuts, TARGETS)
        cuts = Cuts(history, opening, drafts.first_post[row])
        merit, shared = joins.judge(cuts, targets)
        run = pieces.words_so_far.take(targets) - pieces.words_so_far.take(targets - shared)
        worth = self._prospects(
            targets, drafts.longest_run[row, None] - run, characters / drafts.aim[row], sentence_size
        )
        worth += WORD_COPIED * copied[index, step, None]
        if len(self.voices) > 1:
            worth += SAME_SPEAKER * ((self.voice[targets] == drafts.voice[row, None]) & (drafts.voice[row, None] > 0))
        scores = add_noise(merit + worth, self.temperature, rng)

        # Likeness is the costly part, so only the moves that could still be their row's best are given it.
        hoped = scores + USUAL_LIKENESS * ~joins.ends_sentence[cut, None]
        tops = np.full(len(rows), NEVER / 2, np.float32)
        np.maximum.at(tops, index, hoped.max(1) - MARGIN)
        moves = np.flatnonzero(hoped > tops[index, None])
        entry = moves // TARGETS
        likeness = joins.likeness(cuts, entry, targets.take(moves), shared.take(moves))
        best = best_of_each(index[entry], scores.take(moves) + likeness)
        move, chosen = moves[best], entry[best]

        rows = row[chosen]
        target = drafts.place[rows] = targets.take(move)
        drafts.size[rows] += step[chosen] + 1
        drafts.run[rows] = run.take(move)
        drafts.characters[rows] = characters[chosen]
        drafts.opening[rows] = np.where(joins.ends_sentence[target], target + 1, opening[chosen])
        drafts.sentence_size[rows] = sentence_size[chosen]
        drafts.merit[rows] += merit.take(move) + likeness[best]
        drafts.joins[rows] += 1
        return rows[drafts.characters[rows] < longest_allowed(drafts.aim[rows])]

    def _prospects(self, targets: Indices, words_left: Indices, progress: Floats, sentence_size: Indices) -> Floats:
        """What each target offers after the join: a good next join, the end of a long sentence, a timely ending."""
        sentence_can_end = self.words_to_sentence_end.take(targets) <= words_left
        post_can_end = self.words_to_post_end.take(targets) <= words_left
        worth = (
            PROMISE * self.outlook.take(targets * RUN + words_left.clip(0, RUN - 1))
            + sentence_can_end * (SENTENCE_CAN_END * np.clip(sentence_size / 6, 0.3, 2)[:, None]).astype(np.float32)
            + post_can_end * np.clip((progress - ENDS_AFTER + 0.1) * 20, -3, 8)[:, None].astype(np.float32)
            - self.wear.take(targets + 1, mode="clip")
        )
        return np.asarray(np.where(words_left < 0, 2 * NEVER, worth))
