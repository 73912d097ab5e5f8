from collections import Counter

import numpy as np
import pytest

from generator.samplers import make_sampler
from generator.sampling import Style, draw_raw
from trainer.ngram import Ngram

CORPUS = ["xab", "xab", "xab", "yac"]


def shares(order, style):
    posts = draw_raw(make_sampler(Ngram.fit(CORPUS, order), CORPUS, style, raw=True), 4000, np.random.default_rng(0))
    return {post: count / 4000 for post, count in Counter(posts).items()}


def test_samples_follow_the_counts_in_the_corpus():
    assert shares(1, Style()) == pytest.approx({"xab": 9 / 16, "xac": 3 / 16, "yab": 3 / 16, "yac": 1 / 16}, abs=0.025)
    assert shares(20, Style()) == pytest.approx({"xab": 3 / 4, "yac": 1 / 4}, abs=0.025)


def test_temperature_sharpens_the_counts_and_zero_is_greedy():
    assert shares(2, Style(temperature=0.5)) == pytest.approx({"xab": 0.9, "yac": 0.1}, abs=0.025)
    assert shares(1, Style(temperature=0)) == {"xab": 1}


def test_a_prefix_is_continued():
    assert shares(1, Style(prefix="zza")) == pytest.approx({"zzab": 3 / 4, "zzac": 1 / 4}, abs=0.025)


def test_a_prefix_that_was_never_seen_is_continued_from_what_is_known_of_its_end():
    assert shares(3, Style(temperature=0, prefix="Ωqx")) == {"Ωqxab": 1}
