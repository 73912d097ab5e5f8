import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.ngram import Ngram
from trainer.smoothing import count_tables, read

corpora = st.lists(st.text("ab é😀", min_size=1, max_size=30), min_size=1, max_size=8)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(corpora, st.integers(1, 20))
def test_positions_share_a_state_exactly_when_their_contexts_are_equal(texts, order):
    model = Ngram.fit(texts, order)
    text = model.vocabulary.decode(model.contexts.ids)
    contexts = [text[max(text.rfind("\0", 0, end), end - order) : end] for end in range(1, len(text) + 1)]
    states = model.contexts.states(order).tolist()
    assert len(set(zip(contexts, states, strict=True))) == len(set(contexts)) == len(set(states))


def test_more_than_256_characters_are_told_apart():
    texts = [chr(0x4E00 + index) + "!" for index in range(600)]
    model = Ngram.fit(texts, 2)
    assert model.vocabulary.decode(model.contexts.ids).strip("\0").split("\0") == texts
    assert len(np.unique(model.contexts.states(2))) == 1 + 2 * 600


def test_the_loss_is_that_of_kneser_ney_worked_by_hand():
    # Order 1 on "ab": a, b and the end are each seen once, among 4 ids. With one added to each count of counts, four
    # events are seen once and one twice, so the discount is 4 / (4 + 2).
    unigram = (1 / 3 + 2 / 3 * 3 / 4) / 3
    assert Ngram.fit(["ab"], 1).nats_per_char(["ab"]) == pytest.approx(-math.log(1 / 3 + 2 / 3 * unigram))


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(corpora, corpora, st.integers(1, 8))
def test_predictions_sum_to_one_and_agree_with_the_loss(texts, others, order):
    model = Ngram.fit(texts, order)
    scored = [*others, *texts[:1], "unseen"]
    predictor, ids, stepwise = model.predictor([""]), model.vocabulary.encode_posts(scored), []
    for last, following in pairwise(ids):
        prediction = np.exp(predictor.read(np.arange(1), np.array([last]))[0])
        assert prediction.sum() == pytest.approx(1)
        stepwise.append(prediction[following])
    probabilities, _ = read(count_tables(model.contexts.ids, len(model.vocabulary), order), ids)
    assert probabilities == pytest.approx(stepwise)
    assert model.nats_per_char(scored) == pytest.approx(-np.log(stepwise).mean())


def test_unseen_text_has_a_finite_loss_that_more_context_lowers(posts):
    low, high = (Ngram.fit(posts[100:], order).nats_per_char([*posts[:100], "Ω unseen"]) for order in (1, 5))
    assert high < low < 3


def test_a_larger_corpus_gets_a_higher_order(posts):
    assert Ngram.fit(posts[:50]).order < Ngram.fit(posts).order
