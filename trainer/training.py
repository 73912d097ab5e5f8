"""The RNN's training loop."""

import copy
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from trainer.errors import TrainerError
from trainer.holdout import hold_out
from trainer.recipe import Recipe
from trainer.rnn import CharRnn
from trainer.vocabulary import Vocabulary

CHECKS = 10  # validations in a run
WARM_UP_STEPS = 30


@dataclass(frozen=True)
class Progress:
    done: float  # 0 to 1
    loss: float  # nats per character on the latest batch
    best_validation_loss: float  # infinite before the first check


def train_rnn(
    texts: Sequence[str],
    recipe: Recipe,
    *,
    device: torch.device,
    seed: int,
    seconds: float = math.inf,
    report: Callable[[Progress], None] = lambda _: None,
) -> tuple[CharRnn, float]:
    """The checkpoint that did best on held-out posts, and its loss on them.

    The run ends after the recipe's steps or after `seconds`, and the learning rate falls to zero by whichever
    comes first.
    """
    torch.manual_seed(seed)
    training, validation = hold_out(texts)
    model = CharRnn(Vocabulary.of(texts), recipe.shape).to(device)
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99), weight_decay=recipe.weight_decay, fused=True)
    best_loss, best_weights = math.inf, None
    state, checks, done, started = None, 0, 0.0, time.monotonic()

    for step, batch in enumerate(_batches(training, model, recipe, np.random.default_rng(seed)), 1):
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * min(step / WARM_UP_STEPS, 1 - done)
        logits, (hidden, cell) = model(batch[:, :-1], state)
        state = hidden.detach(), cell.detach()
        loss = cross_entropy(logits.flatten(0, 1), batch[:, 1:].flatten())
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()

        done = min(1, max(step / recipe.steps, (time.monotonic() - started) / seconds))
        if int(done * CHECKS) > checks:
            checks = int(done * CHECKS)
            if (validation_loss := model.nats_per_char(validation)) < best_loss:
                best_loss, best_weights = validation_loss, copy.deepcopy(model.state_dict())
            model.train()
        if step % 10 == 0 or done == 1:  # reading the loss makes a GPU wait
            report(Progress(done, loss.item(), best_loss))
        if done == 1:
            break

    if best_weights is None:
        raise TrainerError("Training diverged: the loss is not a number. Try again with another --seed or --device.")
    model.load_state_dict(best_weights)
    return model.eval(), best_loss


def _batches(texts: Sequence[str], model: CharRnn, recipe: Recipe, rng: np.random.Generator) -> Iterator[Tensor]:
    """Endless (batch, window + 1) slices. Each row goes on where it left off, so the state can be carried over."""
    while True:
        stream = model.vocabulary.encode_posts([texts[index] for index in rng.permutation(len(texts)).tolist()])
        windows = math.ceil(len(stream) / (recipe.batch_size * recipe.window))
        rows = np.resize(stream, (recipe.batch_size, windows * recipe.window + 1))
        yield from (
            torch.from_numpy(rows).to(model.device, torch.long).unfold(1, recipe.window + 1, recipe.window).unbind(1)
        )
