"""The RNN, held to real words as it goes.

It chooses every character, but only among those that keep to pairs of words found in the corpus, and it is drawn
towards the corpus's runs of three.
"""

from collections.abc import Sequence

import numpy as np

from generator.characters import read_start, write_characters
from generator.pieces import Pieces
from generator.sampling import Indices, Sampler, Style, add_noise, best_of, best_of_each, ending_bonus, longest_allowed
from generator.transitions import Transitions
from trainer.ngram import Contexts
from trainer.rnn import Rnn
from trainer.vocabulary import END, END_MARK, Ids, in_alphabet
from trainer.words import FULL_STOPS

TEMPERATURE = 0.95
TRIES = 4  # posts written for each one kept
# A low temperature makes the network fluent, but only about the commonest words. This sharpens just what the
# network knows beyond the corpus's counts.
SHARPENING = 0.5
TRIPLE_BONUS = 5.0  # logits
LONGEST_STREAK = 6  # pieces along triples, after which the bonus stops, since a copy is near
SHORT_SENTENCE = 30  # characters, past which a full stop is more and more welcome
# These first characters are a plain draw, the same for all the tries, or the commonest openings would always win.
OPENING_SIZE = 8
GUIDE_CHARS = 5_000_000  # of a larger corpus, an even share. Its tables take 100 bytes a character to build.


class GuidedRnn(Sampler):
    def __init__(self, model: Rnn, corpus: Sequence[str], style: Style) -> None:
        self.model, self.prefix = model, style.prefix
        self.temperature = TEMPERATURE if style.temperature is None else style.temperature
        characters = set(model.vocabulary.tokens)
        guide = corpus[:: sum(map(len, corpus)) // GUIDE_CHARS + 1]
        texts = (in_alphabet(text, model.vocabulary.alphabet).strip() for text in guide)
        ids = model.vocabulary.encode_posts([text for text in texts if text and characters.issuperset(text)])
        pieces, contexts = Pieces.of(model.vocabulary.decode(ids)), Contexts.of(ids)
        self.pairs, self.triples = (Transitions.of_phrases(contexts, pieces, size) for size in (2, 3))
        self.starts_piece = np.zeros(len(ids), bool)
        self.starts_piece[pieces.ends[:-1] + 1] = True
        self.is_full_stop = np.array([character in FULL_STOPS for character in model.vocabulary.tokens])
        self.anchors = pieces.anchors(style.prefix)

    def draw(self, lengths: Indices, speakers: Sequence[str], rng: np.random.Generator) -> list[str | None]:
        aims = lengths.repeat(TRIES)
        predictor = self.model.predictor([speaker for speaker in speakers for _ in range(TRIES)])
        last = read_start(predictor, self.model.vocabulary.encode(END_MARK + self.prefix), len(aims))
        places = rng.choice(self.anchors, len(lengths)).repeat(TRIES)  # of the row's last two pieces in the corpus
        triple_places = places.copy()  # and its last three; -1 if they are nowhere
        streak, departures, sentence_size = np.zeros((3, len(aims)))

        def step(rows: Indices, size: int) -> Ids:
            options = self.pairs.options(places[rows])
            ids, row = self.pairs.ids[options.places], rows[options.rows]
            predictions = predictor.read(rows, last[rows])

            on_a_triple = np.flatnonzero(triple_places[rows] >= 0)
            longer = self.triples.options(triple_places[rows[on_a_triple]])
            table = np.full(predictions.shape, -1, np.int32)
            table[on_a_triple[longer.rows], self.triples.ids[longer.places]] = longer.places
            next_triples = table[options.rows, ids]

            scores = predictions[options.rows, ids]
            scores[ids == END] += ending_bonus((len(self.prefix) + size) / aims[row[ids == END]])
            if size < OPENING_SIZE:
                scores += add_noise(np.zeros((len(lengths), table.shape[1])), 1, rng)[row // TRIES, ids]
            else:
                scores += SHARPENING * (predictions[options.rows, ids] - options.log_counts)
                scores += TRIPLE_BONUS * ((next_triples >= 0) & (streak[row] < LONGEST_STREAK))
                scores += self.is_full_stop[ids] * np.clip((sentence_size[row] - SHORT_SENTENCE) / 10, 0, 5)
                scores = add_noise(scores, self.temperature, rng)
            best = best_of_each(options.rows, scores)

            places[rows], last[rows] = options.places[best], ids[best]
            new_piece = self.starts_piece[places[rows]]
            departs = (next_triples[best] < 0) & (triple_places[rows] >= 0)
            triple_places[rows] = np.where(new_piece, places[rows], next_triples[best])
            streak[rows] = np.where(departs, 0, streak[rows] + new_piece)
            departures[rows] += departs
            sentence_size[rows] = np.where(self.is_full_stop[ids[best]], 0, sentence_size[rows] + 1)
            return last[rows]

        texts = write_characters(step, longest_allowed(aims), self.model.vocabulary, self.prefix)
        merits = -departures / [len(text or " ") for text in texts]
        return [texts[row] for row in best_of([text is not None for text in texts], merits, TRIES)]
