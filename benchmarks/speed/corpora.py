"""The work whose cost depends on the corpus."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median_high

from benchmarks.speed.measuring import DEMO, Cost, Figures, bot, peer, review_page

SIX_MONTHS = 4380
MIXES = {"n-gram": "ngram", "default mix": "rnn:1,ngram:2"}
MOST_DICTIONARY_BYTES = 12_000_000  # past this it needs many gigabytes
FEW_SECONDS_BYTES = 2_000_000  # up to this, a run is cheap enough to repeat


def measure(home: Path, file: Path, training_seconds: int) -> Figures:
    runs = 5 if file.stat().st_size < FEW_SECONDS_BYTES else 1
    bot(home, "init")
    yield "`import`", bot(home, "import", file)
    yield from _fitting(home, file)
    training = bot(home, "train", "rnn", "--seconds", training_seconds, "--seed", 0)
    yield f"`train rnn --seconds {training_seconds}`", training

    rounds = [  # in turn, so that a machine whose speed drifts treats all three alike
        (peer("markovify_posts", home, SIX_MONTHS), *(_first_refill(home, mix, seed) for mix in MIXES.values()))
        for seed in range(runs)
    ]
    theirs, *refills = map(median_high, zip(*rounds, strict=True))
    yield "markovify, six months", theirs
    for title, ours in zip(MIXES, refills, strict=True):
        yield f"`refill`, {title}", f"{ours}: **{theirs.seconds / ours.seconds:.1f}x**"
    plain, batched, steps = json.loads(peer("samplers", home).output)
    yield "Plain RNN sampler, characters a second", f"{plain:,.0f}"
    yield "Our raw sampler", f"{batched:,.0f}: **{batched / plain:.0f}x**"
    yield "torch's LSTM step alone", f"{steps:,.0f}: {steps / plain:.0f}x"

    own = "An invented post about zebras, for the benchmark."
    for command, *arguments in (["sample"], ["evaluate"], ["score", DEMO], ["queue add", own], ["backup"]):
        yield f"`{command}`", bot(home, *command.split(), *arguments)
    yield from _web(home)
    yield "`corpus stats`", bot(home, "corpus", "stats")
    yield "`corpus export`", (export := bot(home, "corpus", "export"))
    yield "`corpus forget`", bot(home, "corpus", "forget", "--", json.loads(export.output.partition("\n")[0])["text"])


def _fitting(home: Path, file: Path) -> Figures:
    ours = bot(home, "train", "ngram", "--json", runs=3)
    if file.stat().st_size > MOST_DICTIONARY_BYTES:
        yield "`train ngram`", ours
        return
    yield "Dictionary n-gram", (theirs := peer("dictionary", home, json.loads(ours.output)["ngram"]["order"], runs=3))
    yield "`train ngram`", f"{ours}: **{theirs.seconds / ours.seconds:.1f}x**"
    alone = float(peer("suffix_array", home, runs=3).output)
    yield "Its fitting alone", f"{alone:.2f} s: {float(theirs.output) / alone:.1f}x"


def _first_refill(home: Path, mix: str, seed: int) -> Cost:
    (home / "queue.db").unlink()
    bot(home, "init")
    return bot(home, "refill", "--count", SIX_MONTHS, "--seed", seed, BOT_MIX=mix)


def _web(home: Path) -> Figures:
    def timed(action: Callable[[], object]) -> str:
        started = time.perf_counter()
        action()
        return f"{time.perf_counter() - started:.2f} s"

    started = time.perf_counter()
    with review_page(home) as (owner, server):
        yield "`web`, until the first page", f"{time.perf_counter() - started:.2f} s"
        yield "The first post's editor", timed(lambda: owner.get("/posts/1"))
        yield "Another editor, and saving", timed(lambda: owner.edit(2, "A rewritten post about zebras and okapis."))
        yield "The playground", timed(lambda: (owner.post("/playground"), owner.once_idle("/models")))
        assert 'formaction="/playground/' in owner.get("/models")
        yield "The page's memory", f"{server.peak_megabytes():,.0f} MB"
