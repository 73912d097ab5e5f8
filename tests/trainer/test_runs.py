from itertools import count

import pytest
import torch

from trainer import stepping
from trainer.errors import Collapsed
from trainer.fitting import fit
from trainer.holdout import hold_out
from trainer.models import from_file
from trainer.recipe import USUAL_RATES
from trainer.runs import Run, list_runs
from trainer.training import Hooks

NOISY = {"steps": 24, "dropout": 0.2, "weight_drop": 0.2}


def weights(run, texts):
    return {name: array.tobytes() for name, array in run.model_file(texts).arrays.items()}


def before_step(monkeypatch, number, action):
    real = stepping.Stepper.step

    def step(self, now, rate):
        if now == number:
            action(self)
        real(self, now, rate)

    monkeypatch.setattr(stepping.Stepper, "step", step)


def test_the_same_seed_and_steps_give_identical_weights(train, posts):
    first, again, other = (weights(train(posts[:40], seed, **NOISY), posts) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("optimiser", USUAL_RATES)
def test_a_stopped_run_goes_on_as_if_it_never_had_been(train, posts, device, optimiser):
    options, steps = NOISY | {"optimiser": optimiser, "norm": "batch"}, count()
    stopped = train(posts[:40], hooks=Hooks(should_stop=lambda: next(steps) == 15), **options)
    assert stopped.record.standing.step == 15
    assert stopped.weights.exists()
    whole, resumed = train(posts[:40], **options), Run.read(stopped.folder)
    fit(resumed, posts[:50], {}, device, Hooks())  # an import in between changes nothing
    assert weights(resumed, posts) == weights(whole, posts)
    assert not resumed.checkpoint.exists()


def test_a_crash_keeps_the_best_weights_and_resumes_from_the_last_check(train, posts, device, tmp_path, monkeypatch):
    whole = train(posts[:40], **NOISY)
    with monkeypatch.context() as patch:
        before_step(patch, 15, lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            train(posts[:40], **NOISY)
    crashed = list_runs(tmp_path)[0]
    assert crashed.record.standing.step == 12
    assert weights(crashed, posts) != weights(whole, posts)
    fit(crashed, posts[:40], {}, device, Hooks())
    assert weights(crashed, posts) == weights(whole, posts)


@pytest.mark.parametrize("factor", [float("nan"), 300])
def test_a_collapse_is_rolled_back_and_reported(train, posts, monkeypatch, factor):
    before_step(monkeypatch, 25, lambda stepper: stepper.task.network.output.weight.data.mul_(factor))
    said = []
    standing = train(posts[:100], steps=60, hooks=Hooks(say=said.append)).record.standing
    assert standing.rollbacks == [30]
    assert "Rolled back to the weights of step 15" in said[0]
    assert [check.step for check in standing.curve] == [15, 45, 60]
    assert standing.best_loss < standing.curve[0].validation_loss


def test_a_run_that_never_recovers_gives_no_model(train, posts, tmp_path):
    with pytest.raises(Collapsed, match="--learning-rate"):
        train(posts[:40], steps=8, learning_rate=1000)
    assert not list(tmp_path.rglob("*.safetensors"))


def test_overfitting_stops_the_run_early_at_its_best_weights(train, posts):
    said = []
    run = train(posts[:8], steps=1000, checks=50, patience=3, schedule="plateau", hooks=Hooks(say=said.append))
    standing = run.record.standing
    assert standing.step < 1000
    assert said[-1].startswith("Stopped early")
    assert standing.rate_scale < 1
    loss = from_file(run.model_file(posts)).nats_per_char(hold_out(posts[:8])[1])
    assert loss == pytest.approx(standing.curve[-4].validation_loss, abs=2e-3)


def test_the_time_budget_ends_a_run_of_any_length(train, posts):
    run = train(posts[:100], seconds=0.5, steps=10**9, patience=100)
    assert run.record.standing.done == 1
    assert (run.folder / "loss.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("device", [torch.device("cuda")])
@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_the_batch_is_halved_until_it_fits_the_gpu(train, posts):
    torch.cuda.empty_cache()
    torch.cuda.set_per_process_memory_fraction(2e9 / torch.cuda.mem_get_info()[1])
    try:
        run = train(posts, width=512, window=128, batch_size=4096, steps=10, checks=1)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert 16 < run.record.recipe["batch_size"] < 4096
    assert run.record.validation_nats_per_char < run.record.standing.first_loss
