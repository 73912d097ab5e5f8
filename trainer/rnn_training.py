"""Fits the RNN, at a size and for a time that suit the corpus and the device."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from trainer.holdout import hold_out
from trainer.rnn import CharRnn, Shape
from trainer.training import Plan, Run, optimise
from trainer.vocabulary import Vocabulary


@dataclass(frozen=True)
class Recipe:
    shape: Shape
    plan: Plan
    batch_size: int = 32
    window: int = 32


def choose_recipe(characters: int, on_gpu: bool) -> Recipe:
    return Recipe(Shape(dropout=0.1), Plan(max(50, 10 * characters // 1024), 0.01, 0.15, 30, 10))


def train_rnn(texts: Sequence[str], run: Run, recipe: Recipe | None = None) -> tuple[CharRnn, float]:
    """The model, and its loss on the posts that were held out."""
    recipe = recipe or choose_recipe(sum(map(len, texts)), on_gpu=run.device.type == "cuda")
    torch.manual_seed(run.seed)
    training, validation = hold_out(texts)
    model = CharRnn(Vocabulary.of(texts), recipe.shape).to(run.device)
    losses = _losses(model, training, recipe, np.random.default_rng(run.seed))
    return model, optimise(model, losses, lambda: model.nats_per_char(validation), recipe.plan, run)


def _losses(model: CharRnn, texts: Sequence[str], recipe: Recipe, rng: np.random.Generator) -> Iterator[Tensor]:
    """Each row of a batch goes on where it left off in the last, so the state is carried over."""
    state = None
    while True:
        stream = model.vocabulary.encode_posts([texts[index] for index in rng.permutation(len(texts)).tolist()])
        windows = math.ceil(len(stream) / (recipe.batch_size * recipe.window))
        rows = torch.from_numpy(np.resize(stream, (recipe.batch_size, windows * recipe.window + 1))).to(model.device)
        for start in range(0, windows * recipe.window, recipe.window):
            batch = rows[:, start : start + recipe.window + 1].long()
            logits, (hidden, cell) = model(batch[:, :-1], state)
            state = hidden.detach(), cell.detach()
            yield cross_entropy(logits.flatten(0, 1), batch[:, 1:].flatten())
