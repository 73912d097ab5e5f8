"""An RNN and a smoothed n-gram, predicting together. The n-gram remembers rare words, which a small network cannot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from trainer.holdout import hold_out
from trainer.model_file import ModelFile
from trainer.models import LogShares, Predictor, Rows
from trainer.rnn import Rnn
from trainer.smoothing import EVIDENCE_BANDS, NgramPredictor, Shares, Table, count_tables, read
from trainer.vocabulary import Ids, Vocabulary

ORDER = 12
MOST_TOKENS = 3_000_000  # keeps the n-gram to seconds; on more text than this, it adds little
USUAL_TRUST, PRIOR_TOKENS = 0.3, 30


@dataclass
class Blend:
    """Its file holds no text: the n-gram is counted from the corpus when it is first needed."""

    network: Rnn
    corpus: Sequence[str]
    trust: Shares  # the n-gram's share, by the evidence that it has

    @classmethod
    def fit(cls, network: Rnn, corpus: Sequence[str], speakers: Mapping[str, str]) -> "Blend":
        """Sets the trust on the held-out posts, by expectation maximisation."""
        blend = cls(network, corpus, np.full((ORDER + 1) * (len(EVIDENCE_BANDS) + 1), USUAL_TRUST))
        _, validation = hold_out(corpus)
        learned = np.exp(-network.nats(validation, speakers).astype(float))
        counted, evidence = read(blend.ngram, network.vocabulary.encode_posts(validation))
        tokens = np.bincount(evidence, minlength=len(blend.trust))
        for _ in range(30):
            trust = blend.trust[evidence]
            credit = np.bincount(evidence, trust * counted / (trust * counted + (1 - trust) * learned), len(tokens))
            blend.trust = (credit + USUAL_TRUST * PRIOR_TOKENS) / (tokens + PRIOR_TOKENS)
        return blend

    @cached_property
    def ngram(self) -> list[Table]:
        training, _ = hold_out(self.corpus, self.network.recipe.posts)
        ids = self.vocabulary.encode_posts(training)[:MOST_TOKENS]
        return list(count_tables(np.append(ids[:-1], ids[0]), len(self.vocabulary), ORDER))

    @property
    def vocabulary(self) -> Vocabulary:
        return self.network.vocabulary

    def predictor(self, speakers: Sequence[str]) -> Predictor:
        return BlendPredictor(self.network.predictor(speakers), NgramPredictor(self.ngram, len(speakers)), self.trust)

    def nats_per_char(self, texts: Sequence[str], speakers: Mapping[str, str] | None = None) -> float:
        vocabulary, learned = self.vocabulary, np.exp(-self.network.nats(texts, speakers).astype(float))
        counted, evidence = read(self.ngram, vocabulary.encode_posts(texts))
        trust = self.trust[evidence]
        return vocabulary.per_character(float(-np.log(trust * counted + (1 - trust) * learned).sum()), texts)

    def to_file(self) -> ModelFile:
        file = self.network.to_file()
        return replace(file, kind="blend", settings=file.settings | {"trust": self.trust.tolist()})

    @classmethod
    def from_file(cls, file: ModelFile) -> "Blend":
        return cls(Rnn.from_file(file), file.learned, np.array(file.settings["trust"]))


@dataclass
class BlendPredictor:
    network: Predictor
    ngram: NgramPredictor
    trust: Shares

    def read(self, rows: Rows, ids: Ids) -> LogShares:
        learned, counted = self.network.read(rows, ids), self.ngram.read(rows, ids)
        trust = self.trust[self.ngram.evidence(rows), None]
        return np.asarray(np.log(trust * np.exp(counted) + (1 - trust) * np.exp(learned)))
