import time

import pytest
import torch
from torch.nn.functional import cross_entropy

from trainer.devices import choose_device
from trainer.errors import TrainerError
from trainer.holdout import hold_out
from trainer.rnn import CharRnn, Shape
from trainer.rnn_training import Recipe, choose_recipe, train_rnn
from trainer.training import Plan, Run
from trainer.vocabulary import Vocabulary

CPU = torch.device("cpu")


def small(steps, learning_rate=0.02):
    return Recipe(Shape(hidden_size=48, embedding_size=16), Plan(steps, learning_rate, 0.0, 5, 5), 16, 16)


def test_training_on_the_best_device_learns_and_the_file_scores_the_same_on_the_cpu(posts):
    model, loss = train_rnn(posts[:400], Run(choose_device(None), seed=0), small(150))
    assert loss < 2.3  # letter frequencies alone give about 3.0
    assert CharRnn.from_file(model.to_file()).nats_per_char(hold_out(posts[:400])[1]) == pytest.approx(loss, abs=1e-3)


def test_the_best_checkpoint_is_kept_when_the_model_goes_on_to_overfit(posts):
    seen = []
    model, loss = train_rnn(posts[:8], Run(CPU, seed=0, report=seen.append), small(300))
    assert seen[-1].loss < 0.5  # it has learned the training posts by heart
    assert model.nats_per_char(hold_out(posts[:8])[1]) == pytest.approx(loss)
    assert loss < 4


def test_a_seed_repeats_the_run(posts):
    first, again, other = (train_rnn(posts[:100], Run(CPU, seed), small(10))[1] for seed in (1, 1, 2))
    assert first == again != other


def test_the_time_budget_ends_a_run_of_any_length(posts):
    seen, started = [], time.monotonic()
    train_rnn(posts[:100], Run(CPU, seed=0, seconds=0.5, report=seen.append), small(10**9))
    assert seen[-1].done == 1
    assert time.monotonic() - started < 120


def test_a_run_that_diverges_gives_no_model(posts):
    with pytest.raises(TrainerError, match="diverged"):
        train_rnn(posts[:100], Run(CPU, seed=0), small(10, learning_rate=float("inf")))


def test_the_loss_counts_every_character_and_each_end_whatever_the_batching(posts):
    texts = [*posts[:20], " ".join(posts[:9]), "Ω"]
    model = CharRnn(Vocabulary.of(posts), Shape(hidden_size=16, layers=2)).eval()
    nats = 0
    for text in texts:
        ids = torch.from_numpy(model.vocabulary.encode_posts([text])).long()
        nats += cross_entropy(model(ids[None, :-1])[0][0], ids[1:], reduction="sum").item()
    assert model.nats_per_char(texts) == pytest.approx(nats / sum(len(text) + 1 for text in texts), rel=1e-5)


def test_a_repost_is_held_out_with_its_original_and_stays_so_as_the_corpus_grows(posts):
    training, validation = hold_out([*posts, *(f'"{post.upper()}"' for post in posts)])
    assert 100 < len(validation) < 220
    assert all((f'"{post.upper()}"' in validation) == (post in validation) for post in posts)
    assert set(hold_out(posts[:500])[1]).isdisjoint(training)


def test_training_time_grows_with_the_corpus_up_to_a_limit():
    steps = [choose_recipe(characters, on_gpu=False).plan.steps for characters in (10**5, 10**6, 10**8, 10**9)]
    assert steps[0] < steps[1] < steps[2] == steps[3]
