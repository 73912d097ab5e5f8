"""Sampling from the RNN: as it is, or held to the corpus's words."""

from collections.abc import Sequence

import numpy as np
import torch

from generator.characters import write_characters
from generator.pieces import Pieces
from generator.sampling import Floats, Indices, Sampler, Style, add_noise, best_of, longest_allowed
from generator.transitions import Transitions
from trainer.ngram import Contexts
from trainer.rnn import CharRnn, select_rows
from trainer.vocabulary import END, END_MARK, UNKNOWN, Ids

PLAIN_TEMPERATURE = 0.8
GUIDED_TEMPERATURE = 0.8
COUNT_WEIGHT = 0.2  # how much the corpus's counts are heard beside the network
TRIPLE_BONUS = 3.0
STREAK = 5
LEAVE = 0.0
OPEN = 6
PM = 1
SENT = 30
FREE = 1
LIKE = 0
LEFT = 0
TRIES = 3  # posts written for each one kept


class Reader:
    """The network's state for a batch of posts that start alike, from which finished rows drop out."""

    @torch.inference_mode()
    def __init__(self, model: CharRnn, prefix: str, count: int) -> None:
        self.model, self.rows = model, np.arange(count)
        ids = torch.from_numpy(model.vocabulary.encode(END_MARK + prefix)).to(model.device)
        # The last character is left for `predict`, which reads one for each row.
        self.last = np.full(count, int(ids[-1]), np.int32)
        self.state = None
        if prefix:
            self.state = select_rows(model(ids[None, :-1])[1], torch.zeros(count, dtype=torch.long))

    @torch.inference_mode()
    def predict(self, rows: Indices) -> Floats:
        """(rows, vocabulary) log probabilities of the character after `last`."""
        if self.state and len(rows) < len(self.rows):
            self.state = select_rows(self.state, torch.from_numpy(self.rows.searchsorted(rows)))
        self.rows = rows
        logits, self.state = self.model(torch.from_numpy(self.last[rows, None]).to(self.model.device), self.state)
        return np.asarray(logits[:, 0].log_softmax(1).cpu())


class PlainRnn(Sampler):
    def __init__(self, model: CharRnn, style: Style) -> None:
        self.model, self.prefix = model, style.prefix
        self.temperature = PLAIN_TEMPERATURE if style.temperature is None else style.temperature

    def draw(self, lengths: Indices, rng: np.random.Generator) -> list[str | None]:
        reader = Reader(self.model, self.prefix, len(lengths))

        def step(rows: Indices, _: int) -> Ids:
            scores = add_noise(reader.predict(rows), self.temperature, rng)
            scores[:, UNKNOWN] = -np.inf
            reader.last[rows] = scores.argmax(1)
            return reader.last[rows]

        return write_characters(
            step, longest_allowed(lengths), self.model.vocabulary, self.prefix, keep_unfinished=True
        )


class GuidedRnn(Sampler):
    """The network chooses each character, but only among those that keep to pairs of words found in the corpus."""

    def __init__(self, model: CharRnn, corpus: Sequence[str], style: Style) -> None:
        self.model, self.prefix = model, style.prefix
        self.temperature = GUIDED_TEMPERATURE if style.temperature is None else style.temperature
        characters = set(model.vocabulary.characters)
        ids = model.vocabulary.encode_posts([text for text in corpus if characters.issuperset(text)])
        pieces = Pieces.of(model.vocabulary.decode(ids))
        contexts = Contexts.of(ids)
        self.pairs, self.triples = (Transitions.of_phrases(contexts, pieces, size) for size in (2, 3))
        self.starts_piece = np.zeros(len(ids), bool)
        self.starts_piece[pieces.ends[:-1] + 1] = True
        self.is_full_stop = np.array([character in ".!?。！？" for character in model.vocabulary.characters])
        self.anchors = pieces.anchors(style.prefix)

    def draw(self, lengths: Indices, rng: np.random.Generator) -> list[str | None]:
        aims = lengths.repeat(TRIES)
        reader = Reader(self.model, self.prefix, len(aims))
        places = rng.choice(self.anchors, len(aims))
        triple_places = places.copy()  # -1 while the row's last three pieces are not in the corpus
        streak = np.zeros(len(aims))  # pieces in a row after which the corpus offered no other way
        merit, sentence = np.zeros(len(aims)), np.zeros(len(aims))

        def step(rows: Indices, size: int) -> Ids:
            options = self.pairs.options(places[rows])
            ids = self.pairs.ids[options.places]
            log_probabilities = reader.predict(rows)
            network = log_probabilities[options.rows, ids]
            scores = (1 - COUNT_WEIGHT) * network + COUNT_WEIGHT * options.log_counts

            in_triple = np.flatnonzero(triple_places[rows] >= 0)
            longer = self.triples.options(triple_places[rows[in_triple]])
            table = np.full(log_probabilities.shape, -1, np.int32)
            table[in_triple[longer.rows], self.triples.ids[longer.places]] = longer.places
            next_triples = table[options.rows, ids]
            scores += (next_triples >= 0) * np.where(streak[rows] < STREAK, TRIPLE_BONUS, LEAVE)[options.rows]

            endings = np.flatnonzero(ids == END)
            progress = (len(self.prefix) + size) / aims[rows[options.rows[endings]]]
            scores[endings] += np.clip((progress - 0.7) * 20, -6, 8)
            scores += self.is_full_stop[ids] * np.clip((sentence[rows] - SENT) / 10, 0, 5)[options.rows]
            best = options.best(add_noise(scores, self.temperature if size > OPEN else 1, rng))

            places[rows], reader.last[rows] = options.places[best], ids[best]
            sentence[rows] = np.where(self.is_full_stop[ids[best]], 0, sentence[rows] + 1)
            new_piece = self.starts_piece[places[rows]]
            left = (next_triples[best] < 0) & (triple_places[rows] >= 0)
            streak[rows] = np.where(left, 0, streak[rows] + new_piece)
            triple_places[rows] = np.where(new_piece, places[rows], next_triples[best])
            merit[rows] += (
                FREE * np.log(np.add.reduceat(np.exp(network), options.row_starts) + 1e-9)
                + LIKE
                * (
                    network[best]
                    - PM * options.log_counts[best]
                    + PM * np.log(np.add.reduceat(np.exp(options.log_counts), options.row_starts))
                )
                - LEFT * left
            )
            return ids[best]

        texts = write_characters(step, longest_allowed(aims), self.model.vocabulary, self.prefix)
        return [texts[row] for row in best_of(texts, merit / [len(text or " ") for text in texts], TRIES)]
