"""The sampler for each kind of model."""

from collections.abc import Mapping, Sequence

from generator.form import are_single_words
from generator.plain import Plain
from generator.plain_ngram import PlainNgram, start_in
from generator.readers import BlendReader, NgramReader, Reader
from generator.sampling import Sampler, Style
from generator.splicing import Splicer
from trainer.models import Model
from trainer.ngram import Ngram
lazy from generator.guided_rnn import GuidedRnn
lazy from generator.pretrained import PretrainedSampler
lazy from generator.rnn_reader import RnnReader
lazy from trainer.blend import Blend
lazy from trainer.devices import choose_device
lazy from trainer.pretrained import Pretrained
lazy from trainer.rnn import Rnn


def make_sampler(
    model: Model, corpus: Sequence[str], style: Style, speakers: Mapping[str, str] | None = None, *, raw: bool = False
) -> Sampler:
    """`raw` gives the model's own distribution, with nothing to keep it from copying or misspelling."""
    plain = raw or are_single_words(corpus)  # new names cannot be made of old words
    if isinstance(model, Ngram):
        if not plain:
            return Splicer(model, style, [(speakers or {}).get(text, "") for text in corpus])
        if raw and start_in(model, style.prefix) is not None:
            return PlainNgram(model, style)
        return Plain(lambda cast: NgramReader(model.smoothed, len(cast)), model.vocabulary, style, raw=raw)
    if isinstance(model, Rnn | Blend):
        network = (model.network if isinstance(model, Blend) else model).to(choose_device(None))
        if plain or network.vocabulary.is_words:
            return Plain(lambda cast: open_reader(model, cast), network.vocabulary, style, raw=raw)
        return GuidedRnn(network, corpus, style)
    assert isinstance(model, Pretrained)
    return PretrainedSampler(model.to(choose_device(None)), corpus, style, raw=raw)


def open_reader(model: Rnn | Blend, speakers: Sequence[str]) -> Reader:
    if isinstance(model, Blend):
        return BlendReader(RnnReader(model.network, speakers), NgramReader(model.ngram, len(speakers)), model.trust)
    return RnnReader(model, speakers)
