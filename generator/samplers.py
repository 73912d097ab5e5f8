"""The sampler for each kind of model."""

from collections.abc import Sequence

from generator.plain_ngram import PlainNgram
from generator.sampling import Sampler, Style
from generator.splicing import Splicer
from trainer.models import Model
from trainer.ngram import Ngram
lazy from generator.guided_rnn import GuidedRnn
lazy from generator.plain_rnn import PlainRnn
lazy from generator.pretrained import PretrainedSampler
lazy from trainer.devices import choose_device
lazy from trainer.pretrained import Pretrained
lazy from trainer.rnn import CharRnn


def make_sampler(model: Model, corpus: Sequence[str], style: Style, *, raw: bool = False) -> Sampler:
    """`raw` gives the model's own distribution, with nothing to keep it from copying or misspelling."""
    if isinstance(model, Ngram):
        return PlainNgram(model, style) if raw else Splicer(model, style)
    if isinstance(model, CharRnn):
        model.to(choose_device(None))
        return PlainRnn(model, style) if raw else GuidedRnn(model, corpus, style)
    assert isinstance(model, Pretrained)
    return PretrainedSampler(model.to(choose_device(None)), corpus, style, raw=raw)
