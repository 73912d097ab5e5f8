"""Each model's prediction of the next token, for a batch of posts being written."""

from typing import Protocol

import numpy as np

from generator.sampling import Floats, Indices
from trainer.smoothing import Shares, Smoothed
from trainer.vocabulary import Ids


class Reader(Protocol):
    def read(self, rows: Indices, ids: Ids) -> Floats:
        """Takes a token for each row that is left, and gives (rows, vocabulary) log probabilities of the next."""


class NgramReader:
    def __init__(self, model: Smoothed, count: int) -> None:
        self.model, self.contexts = model, np.zeros((count, len(model.tables)), np.int32)

    def read(self, rows: Indices, ids: Ids) -> Floats:
        self.contexts[rows] = self.model.advance(self.contexts[rows], ids)
        return np.log(self.model.predict(self.contexts[rows]))


class BlendReader:
    def __init__(self, network: Reader, ngram: NgramReader, trust: Shares) -> None:
        self.network, self.ngram, self.trust = network, ngram, trust

    def read(self, rows: Indices, ids: Ids) -> Floats:
        learned, counted = self.network.read(rows, ids), self.ngram.read(rows, ids)
        trust = self.trust[self.ngram.model.evidence(self.ngram.contexts[rows]), None]
        return np.asarray(np.log(trust * np.exp(counted) + (1 - trust) * np.exp(learned)))


def read_start(reader: Reader, start: Ids, count: int) -> Ids:
    """Reads all but the last token of `start` into every row, and returns that one for each."""
    for token in start[:-1]:
        reader.read(np.arange(count), np.full(count, token))
    return np.full(count, start[-1])
