"""Chooses a model's sampler: the one that steers its kind, or else the plain one."""

from collections.abc import Mapping, Sequence

from generator.form import are_single_words
from generator.plain import Plain
from generator.plain_ngram import PlainNgram, start_in
from generator.sampling import Sampler, Style
from generator.splicing import Splicer
from trainer.models import Model, Predicting
from trainer.ngram import Ngram
lazy from generator.guided_rnn import GuidedRnn
lazy from generator.pretrained import PretrainedSampler
lazy from trainer.blend import Blend
lazy from trainer.devices import choose_device
lazy from trainer.pretrained import Pretrained
lazy from trainer.rnn import Rnn


def make_sampler(
    model: Model, corpus: Sequence[str], style: Style, speakers: Mapping[str, str] | None = None, *, raw: bool = False
) -> Sampler:
    """`raw` gives the model's own distribution, with nothing to keep it from copying or misspelling."""
    steer = not raw and not are_single_words(corpus)  # new names cannot be made of old words
    if isinstance(model, Ngram):
        if steer:
            return Splicer(model, style, [(speakers or {}).get(text, "") for text in corpus])
        if raw and start_in(model, style.prefix) is not None:
            return PlainNgram(model, style)
    elif isinstance(model, Rnn | Blend):
        network = (model.network if isinstance(model, Blend) else model).to(choose_device(None))
        if steer and not network.vocabulary.is_words:
            return GuidedRnn(network, corpus, style)
    if isinstance(model, Predicting):
        return Plain(model, style, raw=raw)
    assert isinstance(model, Pretrained)
    return PretrainedSampler(model.to(choose_device(None)), corpus, style, raw=raw)
