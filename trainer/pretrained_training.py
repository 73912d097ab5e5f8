"""Batches for tuning a pretrained model on the corpus."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from trainer.devices import fastest_dtype
from trainer.holdout import hold_out
from trainer.models import Model
from trainer.pretrained import TOKENS_PER_BATCH, Pretrained, batches_by_length
from trainer.recipe import Options, Recipe
from trainer.task import Task

LONGEST_POST_TOKENS = 128  # longer posts are cut here; none that long is ever written
CPU_STEPS, GPU_STEPS = 200, 5000
PASSES = 2
FROZEN_SHARE = 0.5  # of the parameters, from the input up. Style lives in the later layers, and this saves a third.


class PretrainedTask(Task):
    def __init__(self, texts: Sequence[str], options: Options, seed: int, device: torch.device) -> None:
        super().__init__()
        torch.manual_seed(seed)
        training, self.validation = hold_out(texts)
        self.seed, self.network = seed, Pretrained.download(options["base"]).to(device)
        parameters = list(self.network.parameters())
        for parameter in parameters[: int(FROZEN_SHARE * len(parameters))]:
            parameter.requires_grad = False

        self.posts = [post[: min(LONGEST_POST_TOKENS, self.network.longest)] for post in self.network.encode(training)]
        self.steps_per_pass = len(list(batches_by_length(self.posts)))
        self.loaded_pass, self.batches, self.batch = -1, list[list[list[int]]](), self.posts[:1]
        on_cpu = device.type == "cpu"
        steps = math.ceil(PASSES * sum(map(len, self.posts)) / TOKENS_PER_BATCH)
        steps = min(steps, CPU_STEPS if on_cpu else GPU_STEPS)
        self.recipe = Recipe(learning_rate=3e-4, steps=steps, checks=2 if on_cpu else 4)

    def load(self, step: int) -> None:
        number, index = divmod(step, self.steps_per_pass)
        if number != self.loaded_pass:
            rng = np.random.default_rng([self.seed, number])
            batches = list(batches_by_length([self.posts[each] for each in rng.permutation(len(self.posts)).tolist()]))
            self.loaded_pass, self.batches = number, [batches[each] for each in rng.permutation(len(batches)).tolist()]
        self.batch = self.batches[index]

    def loss(self) -> Tensor:
        device = self.network.device
        with torch.autocast(device.type, torch.bfloat16, enabled=fastest_dtype(device) == torch.bfloat16):
            return self.network.nats(self.batch).mean()

    def validate(self) -> float:
        return self.network.nats_per_char(self.validation)

    def model(self, *, final: bool) -> Model:
        return self.network.eval()
