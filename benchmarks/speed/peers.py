"""What the bot is compared with. Each runs as a process of its own, on a bot's home."""

import json
import sys
import time
import timeit
from collections import Counter, defaultdict
from pathlib import Path

lazy import markovify
lazy import numpy as np
lazy import torch
lazy from selenium import webdriver

lazy from generator.originality import Originality
lazy from generator.samplers import make_sampler
lazy from generator.sampling import Style, draw_raw
lazy from trainer.devices import fastest_dtype
lazy from trainer.models import load_model
lazy from trainer.ngram import Ngram


def texts(home):
    return [json.loads(line)["text"] for line in (Path(home) / "corpus.jsonl").read_bytes().splitlines()]


def markovify_posts(home, count):
    """With its default settings, a post for a sentence, until it has `count` distinct ones that are original."""
    corpus = texts(home)
    model = markovify.NewlineText("\n".join(" ".join(text.split()) for text in corpus)).compile()
    originality, kept = Originality(corpus), set()
    while len(kept) < int(count):
        batch = list(filter(None, (model.make_sentence() for _ in range(100))))
        kept.update(text for text, is_copy in zip(batch, originality.are_copies(batch), strict=True) if not is_copy)


def dictionary(home, order):
    """Prints the seconds of the fitting alone, as `suffix_array` does."""
    counts, order, corpus = defaultdict(Counter), int(order), texts(home)
    started = time.perf_counter()
    for text in corpus:
        padded = "\0" * order + text + "\0"
        for at in range(len(text) + 1):
            counts[padded[at : at + order]][padded[at + order]] += 1
    print(time.perf_counter() - started)


def suffix_array(home):
    fit, corpus = Ngram.fit, texts(home)
    started = time.perf_counter()
    fit(corpus)
    print(time.perf_counter() - started)


def samplers(home):
    """Characters a second from the same weights: a post at a time, then batched, then the cells with no sampling."""
    corpus = texts(home)
    model = load_model(Path(home) / "models", "rnn", corpus).network
    started, characters = time.perf_counter(), 0
    with torch.inference_mode():
        while time.perf_counter() - started < 5:
            token, state = torch.zeros(1, 1, dtype=torch.long), None
            for _ in range(620):
                hidden, state = model.cells(model.embedding(token), state)
                token = torch.multinomial((model.output(model.norm(hidden[0])) / 0.8).softmax(1), 1)
                characters += 1
                if token.item() == 0:
                    break
    plain = characters / (time.perf_counter() - started)
    started = time.perf_counter()
    posts = draw_raw(make_sampler(model, corpus, Style(), raw=True), 4380, np.random.default_rng(0))
    batched = sum(len(post) + 1 for post in posts) / (time.perf_counter() - started)
    with torch.inference_mode():
        cells = model.cells.to(fastest_dtype(model.device))
        inputs = torch.randn(1, 500, cells.input_size, dtype=cells.weight_ih_l0.dtype)
        _, state = cells(inputs)
        steps = 500 * 1000 / timeit.timeit(lambda: cells(inputs, state), number=1000)
    print(json.dumps([plain, batched, steps]))


def chromium(url, driver_path, *flags):
    options = webdriver.ChromeOptions()
    options.add_experimental_option("prefs", {"session.restore_on_startup": 4, "session.startup_urls": ["about:blank"]})
    for flag in flags:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(driver_path)) as driver:
        driver.get(url)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
