"""Sampling from the tuned language model."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch

from generator.sampling import Floats, Indices, Sampler, Style, add_noise, ending_bonus, longest_allowed
from trainer.pretrained import Pretrained
from trainer.words import FULL_STOPS

TEMPERATURE = 1.0
POSTS_READ = 20_000
COMMON_TOKENS = 3000  # byte-pair vocabularies put the commonest first


class PretrainedSampler(Sampler):
    """Unless raw, it keeps to common tokens and those of the corpus: fewer invented words, and a fifth less work."""

    batch_size = 384

    def __init__(self, model: Pretrained, corpus: Sequence[str], style: Style, *, raw: bool) -> None:
        self.model, self.prefix, self.raw = model, style.prefix, raw
        self.temperature = TEMPERATURE if style.temperature is None else style.temperature
        self.start = model.encode([style.prefix.rstrip(" ")])[0][:-1]  # a space belongs to the token after it
        common = np.arange(model.tokenizer.get_vocab_size())[: None if raw else COMMON_TOKENS]
        stream = np.concatenate(model.encode(corpus[:POSTS_READ]))
        self.tokens = np.unique(
            np.concatenate([common, stream, self.start])
        )  # from here on, a token is an index into these
        self.end = self.tokens.searchsorted(model.end)

        # Some tokenizers drop a leading space when they decode, so each token is decoded after another.
        letter = model.encode(["a"])[0][1]
        pairs = [[letter, token] for token in self.tokens.tolist()]
        spellings = [text[1:] for text in model.tokenizer.decode_batch(pairs)]
        self.sizes = np.array([max(len(text), 1) for text in spellings])
        self.goes_on_a_word = np.array([text[:1].isalpha() for text in spellings])
        self.ends_in_a_letter = np.array([text[-1:].isalpha() for text in spellings])
        self.ends_a_sentence = np.array([text.endswith(tuple(FULL_STOPS)) for text in spellings])
        self.followers: dict[int, set[int]] = defaultdict(set)
        for token, follower in pairwise(self.tokens.searchsorted(stream).tolist()):
            if self.goes_on_a_word[follower]:
                self.followers[token].add(follower)

        head, kept = model.network.get_output_embeddings(), torch.from_numpy(self.tokens).to(model.device)
        self.weight, self.bias = head.weight.detach()[kept], None if head.bias is None else head.bias.detach()[kept]

    @torch.inference_mode()
    def draw(self, lengths: Indices, speakers: Sequence[str], rng: np.random.Generator) -> list[str | None]:
        model, rows = self.model, np.arange(len(lengths))
        written: list[list[int]] = [[] for _ in rows]
        sizes, ended = np.full(len(rows), len(self.prefix)), np.zeros(len(rows), bool)
        inputs, cache = torch.tensor([self.start] * len(rows)), None
        for _ in range(model.longest - len(self.start)):
            output = model.network.base_model(inputs.to(model.device), cache=cache, use_cache=True)
            cache = output.cache
            logits = torch.nn.functional.linear(output.last_hidden_state[:, -1], self.weight, self.bias).cpu().numpy()
            if not self.raw:
                self._steer(logits, self.tokens.searchsorted(inputs[:, -1].numpy()), sizes[rows] / lengths[rows])
            chosen = add_noise(logits, self.temperature, rng).argmax(1)
            tokens = self.tokens[chosen]
            for row, token in zip(rows, tokens.tolist(), strict=True):
                written[row].append(token)
            sizes[rows] += self.sizes[chosen]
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

    def _steer(self, logits: Floats, last: Indices, progress: Floats) -> None:
        """A word goes on only as one in the corpus does, and a post ends at the first full stop past its length."""
        forbidden = self.ends_in_a_letter[last, None] & self.goes_on_a_word
        for row, token in enumerate(last.tolist()):
            forbidden[row, list(self.followers[token])] = False
        logits[forbidden] = -np.inf
        logits[:, self.end] += np.minimum(ending_bonus(progress), np.where(self.ends_a_sentence[last], np.inf, 1))
