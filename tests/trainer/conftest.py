from importlib.resources import files

import pytest
import torch

from trainer.fitting import fit
from trainer.runs import Run
from trainer.training import Hooks

SMALL = {"width": 48, "embedding": 16, "batch_size": 16, "window": 16, "blend": False, "checks": 4}


@pytest.fixture(scope="session")
def posts():
    return (files("bot") / "demo" / "model-written-confessions.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("there is no GPU")
    return torch.device(request.param)


@pytest.fixture
def train(tmp_path, device):
    """A whole run, of a small network unless it is a preset."""

    def train(texts, seed=0, seconds=None, hooks=None, speakers=None, **options):
        run = Run.begin(tmp_path, "rnn", options if "preset" in options else SMALL | options, seed, seconds, texts)
        fit(run, texts, speakers or {}, device, hooks or Hooks())
        return run

    return train
