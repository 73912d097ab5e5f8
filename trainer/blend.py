"""An RNN and a smoothed n-gram, predicting together. The n-gram remembers rare words, which a small network cannot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from trainer.holdout import hold_out
from trainer.model_file import ModelFile
from trainer.rnn import Rnn
from trainer.smoothing import EVIDENCE_BANDS, Shares, Smoothed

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
        counted, evidence = blend.ngram.read(network.vocabulary.encode_posts(validation))
        tokens = np.bincount(evidence, minlength=len(blend.trust))
        for _ in range(30):
            trust = blend.trust[evidence]
            credit = np.bincount(evidence, trust * counted / (trust * counted + (1 - trust) * learned), len(tokens))
            blend.trust = (credit + USUAL_TRUST * PRIOR_TOKENS) / (tokens + PRIOR_TOKENS)
        return blend

    @cached_property
    def ngram(self) -> Smoothed:
        training, _ = hold_out(self.corpus, self.network.recipe.posts)
        ids = self.network.vocabulary.encode_posts(training)[:MOST_TOKENS]
        return Smoothed(np.append(ids[:-1], ids[0]), len(self.network.vocabulary), ORDER)

    def nats_per_char(self, texts: Sequence[str], speakers: Mapping[str, str] | None = None) -> float:
        vocabulary, learned = self.network.vocabulary, np.exp(-self.network.nats(texts, speakers).astype(float))
        counted, evidence = self.ngram.read(vocabulary.encode_posts(texts))
        trust = self.trust[evidence]
        return vocabulary.per_character(float(-np.log(trust * counted + (1 - trust) * learned).sum()), texts)

    def to_file(self) -> ModelFile:
        file = self.network.to_file()
        return replace(file, kind="blend", settings=file.settings | {"trust": self.trust.tolist()})

    @classmethod
    def from_file(cls, file: ModelFile) -> "Blend":
        return cls(Rnn.from_file(file), file.learned, np.array(file.settings["trust"]))
