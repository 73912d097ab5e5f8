"""Sets what a model writes beside real posts that it never saw."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from generator.filters import Filters
from generator.originality import Originality
from generator.samplers import make_sampler
from generator.sampling import Style, draw_raw
from generator.writing import Writer
from trainer.holdout import hold_out
from trainer.models import Model
from trainer.ngram import Ngram
from trainer.words import words

LOW_TEMPERATURE, HIGH_TEMPERATURE = 0.5, 1.0
RAW_POSTS = 50
SAMPLES = 3
WORDS_PER_POST = 40  # so that one long post cannot stand for many
LONGEST_RUN_MEASURED = 30


@dataclass(frozen=True)
class Evaluation:
    nats_per_char: float | None
    correct_words_low_temperature: float
    correct_words_high_temperature: float
    distinct_words: float  # share of the words
    variety: float  # distinct pairs of words, over the same figure for the real posts
    median_length: float
    longest_copied_run: int  # words
    samples_drawn: int | None
    turned_away: dict[str, int]
    samples: list[str]


@dataclass(frozen=True)
class RawEvaluation:
    """Of unsteered, unfiltered samples."""

    correct_words_low_temperature: float
    correct_words_high_temperature: float
    distinct_words: float
    original: float  # share of the posts
    samples: list[str]  # safe to show


class Evaluator:
    def __init__(self, corpus: Sequence[str], filters: Filters, rng: np.random.Generator) -> None:
        self.corpus, self.filters, self.rng = corpus, filters, rng
        self.training, self.real = hold_out(corpus)
        self.training_runs = Originality(self.training)

    def real_posts(self) -> Evaluation:
        correct = _correct_share(self.real, self.training_runs)
        return self._describe(self.real, self.training_runs, None, (correct, correct), None, {})

    def raw(self, model: Model) -> RawEvaluation:
        low, high = (
            draw_raw(make_sampler(model, self.corpus, Style(temperature), raw=True), RAW_POSTS, self.rng)
            for temperature in (LOW_TEMPERATURE, HIGH_TEMPERATURE)
        )
        known, stream = self.filters.originality, _word_stream(high)[:1000]
        samples = [text for posts in (low, high) for text in islice(filter(self.filters.may_show, posts), 2)]
        return RawEvaluation(
            correct_words_low_temperature=_correct_share(low, known),
            correct_words_high_temperature=_correct_share(high, known),
            distinct_words=len(set(stream)) / max(len(stream), 1),
            original=1 - statistics.fmean(known.are_copies(high)),
            samples=samples,
        )

    def model(self, name: str, model: Model, count: int, speakers: Mapping[str, str]) -> Evaluation:
        # The n-gram in use has learned every post, so its loss is that of one fitted without the held-out ones.
        scored = Ngram.fit(self.training, model.order, model.vocabulary.alphabet) if isinstance(model, Ngram) else model
        raw, loss = self.raw(model), scored.nats_per_char(self.real, speakers)
        writer = Writer(self.corpus, {name: make_sampler(model, self.corpus, Style())}, self.filters, self.rng)
        posts, tally = [post.text for post in writer.write([name] * count)], writer.tallies[name]
        correct = raw.correct_words_low_temperature, raw.correct_words_high_temperature
        turned_away = dict(tally.turned_away.most_common())
        return self._describe(posts, self.filters.originality, loss, correct, tally.samples, turned_away)

    def _describe(
        self,
        posts: Sequence[str],
        known: Originality,
        loss: float | None,
        correct: tuple[float, float],
        samples_drawn: int | None,
        turned_away: dict[str, int],
    ) -> Evaluation:
        # Counts of distinct things depend on the amount of text, so both sides get the same amount.
        ours, real = _word_stream(posts), _word_stream(self.real)
        ours, real = ours[: len(real)], real[: len(ours)]
        return Evaluation(
            nats_per_char=loss,
            correct_words_low_temperature=correct[0],
            correct_words_high_temperature=correct[1],
            distinct_words=len(set(ours)) / max(len(ours), 1),
            variety=len(set(pairwise(ours))) / max(len(set(pairwise(real))), 1),
            median_length=statistics.median(map(len, posts)),
            longest_copied_run=max(known.longest_runs([words(post) for post in posts], LONGEST_RUN_MEASURED)),
            samples_drawn=samples_drawn,
            turned_away=turned_away,
            samples=list(posts[:SAMPLES]),
        )


def _word_stream(posts: Sequence[str]) -> list[str]:
    return [word for post in posts for word in words(post)[:WORDS_PER_POST]][:2000]


def _correct_share(posts: Sequence[str], known: Originality) -> float:
    """The share of the words that are found in the corpus."""
    return statistics.fmean([word in known.vocabulary for post in posts for word in words(post)] or [0])
