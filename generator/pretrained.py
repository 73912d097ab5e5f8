"""Sampling from the tuned language model."""

import math

import numpy as np
import torch

from generator.sampling import Indices, Sampler, Style, add_noise, ending_bonus, longest_allowed
from trainer.pretrained import Pretrained

TEMPERATURE = 1.0
MIN_P = 0.002  # of the likeliest token's probability
CANDIDATES = 1000  # the most tokens that are weighed; noise for the whole vocabulary would cost more than the model


class PretrainedSampler(Sampler):
    batch_size = 256

    def __init__(self, model: Pretrained, style: Style, *, raw: bool) -> None:
        self.model, self.prefix, self.raw = model, style.prefix, raw
        self.temperature = TEMPERATURE if style.temperature is None else style.temperature
        self.start = model.encode([style.prefix.rstrip(" ")])[0][:-1]  # a space belongs to the token after it
        tokens = range(model.network.get_output_embeddings().out_features)
        self.sizes = np.array([len(text) for text in model.tokenizer.decode_batch([[token] for token in tokens])])

    @torch.inference_mode()
    def draw(self, lengths: Indices, rng: np.random.Generator) -> list[str | None]:
        model, rows = self.model, np.arange(len(lengths))
        written: list[list[int]] = [[] for _ in rows]
        sizes, ended = np.full(len(rows), len(self.prefix)), np.zeros(len(rows), bool)
        inputs, cache = torch.tensor([self.start] * len(rows)), None
        for _ in range(model.longest - len(self.start)):
            output = model.network(inputs.to(model.device), cache=cache, use_cache=True, logits_to_keep=1)
            logits, cache = output.logits[:, -1], output.cache
            if not self.raw:
                logits[:, model.end] += torch.from_numpy(ending_bonus(sizes[rows] / lengths[rows])).to(logits)
            tokens = self._choose(logits, rng)
            for row, token in zip(rows, tokens.tolist(), strict=True):
                written[row].append(token)
            sizes[rows] += self.sizes[tokens].clip(min=1)
            ended[rows] = tokens == model.end
            going = np.flatnonzero(~ended[rows] & (sizes[rows] < longest_allowed(lengths[rows])))
            if not len(going):
                break
            if len(going) < len(rows):
                cache.batch_select_indices(torch.from_numpy(going).to(model.device))
            rows, inputs = rows[going], torch.from_numpy(tokens[going, None])

        texts = model.tokenizer.decode_batch([self.start[1:] + tokens for tokens in written])
        return [
            text.strip() if self.raw or (is_whole and text.startswith(self.prefix) and "\ufffd" not in text) else None
            for text, is_whole in zip(texts, ended, strict=True)
        ]

    def _choose(self, logits: torch.Tensor, rng: np.random.Generator) -> Indices:
        top = logits.topk(min(CANDIDATES, logits.size(1)))
        scores, tokens = top.values.cpu().numpy(), top.indices.cpu().numpy()
        scores[scores < scores[:, :1] + math.log(MIN_P)] = -np.inf
        return np.asarray(tokens[np.arange(len(tokens)), add_noise(scores, self.temperature, rng).argmax(1)])
