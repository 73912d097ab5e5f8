"""Batches for the RNN: the corpus as one stream on the device, shuffled by whole posts at each pass."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, dropout

from trainer.blend import Blend
from trainer.devices import fastest_dtype
from trainer.holdout import hold_out
from trainer.models import Model
from trainer.recipe import Recipe
from trainer.rnn import Rnn
from trainer.task import Task
from trainer.vocabulary import END, Vocabulary, WordVocabulary

MOST_SPEAKERS = 1000
ANONYMOUS_SHARE = 0.1  # of the posts in each pass, so that the network can also write as nobody in particular


class RnnTask(Task):
    """Each row of a batch goes on where it left off in the last, so the state is carried over."""

    def __init__(
        self, texts: Sequence[str], speakers: Mapping[str, str], recipe: Recipe, seed: int, device: torch.device
    ) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.texts, self.speakers, self.recipe, self.seed = texts, speakers, recipe, seed
        training, self.validation = hold_out(texts, recipe.posts)
        if recipe.tokens == "words":
            vocabulary: Vocabulary = WordVocabulary.of(training, recipe.alphabet, recipe.min_count)
        else:
            vocabulary = Vocabulary.of(texts, recipe.alphabet)
        cast = [name for name, _ in Counter(speakers.values()).most_common(MOST_SPEAKERS)]
        self.network = Rnn(vocabulary, recipe, cast).to(device)
        self.dtype = fastest_dtype(device)

        self.ids = torch.from_numpy(vocabulary.encode_posts(training)).to(device)
        ends = (self.ids == END).nonzero()[:, 0]
        self.starts, self.sizes = ends[:-1], ends.diff()
        self.post_voices = self.network.voice_ids([speakers.get(text) for text in training]).int()
        self.steps_per_pass = math.ceil(len(self.ids) / (recipe.batch_size * recipe.window))
        self.loaded_pass, self.rows = -1, torch.empty(0)
        self.batch = torch.zeros(2, recipe.batch_size, recipe.window + 1, dtype=torch.long, device=device)
        self.carried = self.network.start(recipe.batch_size)
        for index, part in enumerate(self.carried):
            self.register_buffer(f"carried_{index}", part)

        # Drawing a mask would take a sixth of each step, so each is a slice of one pool.
        self.recurrent = [weight for name, weight in self.network.cells.named_parameters() if "weight_hh" in name]
        self.masks = torch.ones(len(self.recurrent), *self.recurrent[0].shape, dtype=self.dtype, device=device)
        self.pool = dropout(self.masks.flatten().repeat(2), recipe.weight_drop)

    def load(self, step: int) -> None:
        number, column = divmod(step, self.steps_per_pass)
        if number != self.loaded_pass:
            self.loaded_pass, self.rows = number, self._shuffled(np.random.default_rng([self.seed, number]))
        self.batch.copy_(self.rows.narrow(2, column * self.recipe.window, self.recipe.window + 1))
        if self.recipe.weight_drop:
            start = int(np.random.default_rng([self.seed, number, column]).integers(self.masks.numel()))
            self.masks.copy_(self.pool.narrow(0, start, self.masks.numel()).view_as(self.masks))

    def loss(self) -> Tensor:
        ids, voices = self.batch
        # A row that starts with a post starts afresh, as sampling does.
        state = [part * (ids[None, :, :1] != END) for part in self.carried]
        masks = dict(zip(self.recurrent, self.masks, strict=True)) if self.recipe.weight_drop else {}
        weights = [
            weight.to(self.dtype) * masks[weight] if weight in masks else weight.to(self.dtype)
            for weight in self.network.cells.parameters()
        ]
        logits, state = self.network(ids[:, :-1], state, voices[:, :-1], weights)
        for carried, part in zip(self.carried, state, strict=True):
            carried.copy_(part.detach())
        return cross_entropy(logits.flatten(0, 1), ids[:, 1:].flatten())

    def validate(self) -> float:
        return self.network.nats_per_char(self.validation, self.speakers)

    def model(self, *, final: bool) -> Model:
        self.network.eval()
        return Blend.fit(self.network, self.texts, self.speakers) if final and self.recipe.blend else self.network

    def _shuffled(self, rng: np.random.Generator) -> Tensor:
        """(2, batch, tokens in a pass) ids and voices."""
        device, count = self.ids.device, len(self.ids) - 1
        order = torch.from_numpy(rng.permutation(len(self.sizes))).to(device)
        is_named = torch.from_numpy(rng.random(len(order)) > ANONYMOUS_SHARE).to(device)
        sizes = self.sizes[order]
        shifts = (self.starts[order] - sizes.cumsum(0) + sizes).int().repeat_interleave(sizes, output_size=count)
        ids = self.ids[torch.arange(count, dtype=torch.int32, device=device) + shifts]
        voices = (self.post_voices[order] * is_named).repeat_interleave(sizes, output_size=count)
        row = self.steps_per_pass * self.recipe.window
        needed = self.recipe.batch_size * row + 1
        return torch.stack([ids, voices]).repeat(1, math.ceil(needed / count))[:, :needed].unfold(1, row + 1, row)
