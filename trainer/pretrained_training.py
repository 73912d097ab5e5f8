"""Tunes a pretrained model on the corpus."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from trainer.holdout import hold_out
from trainer.pretrained import TOKENS_PER_BATCH, Pretrained, batches_by_length
from trainer.training import Plan, Run, optimise

LONGEST_POST_TOKENS = 128  # longer posts are cut here; none that long is ever written
CPU_STEPS, GPU_STEPS = 200, 5000
EPOCHS = 2
FROZEN_SHARE = 0.5  # of the parameters, from the input up. Style lives in the later layers, and this saves a third.


def train_pretrained(texts: Sequence[str], run: Run, base: str) -> tuple[Pretrained, float]:
    """The model, and its loss on the posts that were held out."""
    torch.manual_seed(run.seed)
    training, validation = hold_out(texts)
    model = Pretrained.download(base).to(run.device)
    parameters = list(model.parameters())
    for parameter in parameters[: int(FROZEN_SHARE * len(parameters))]:
        parameter.requires_grad = False

    posts = [post[: min(LONGEST_POST_TOKENS, model.longest)] for post in model.encode(training)]
    on_cpu = run.device.type == "cpu"
    steps = min(math.ceil(EPOCHS * sum(map(len, posts)) / TOKENS_PER_BATCH), CPU_STEPS if on_cpu else GPU_STEPS)
    plan = Plan(steps, learning_rate=3e-4, weight_decay=0.0, warm_up_steps=10, checks=1 if on_cpu else 4)
    losses = _losses(model, posts, np.random.default_rng(run.seed))
    return model, optimise(model, losses, lambda: model.nats_per_char(validation), plan, run)


def _losses(model: Pretrained, posts: Sequence[list[int]], rng: np.random.Generator) -> Iterator[Tensor]:
    while True:
        batches = list(batches_by_length([posts[index] for index in rng.permutation(len(posts)).tolist()]))
        for index in rng.permutation(len(batches)).tolist():
            yield model.nats(batches[index]).mean()
