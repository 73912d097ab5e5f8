"""`bot sweep`."""

import itertools
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
lazy import numpy as np

from bot.cli.context import Bot, json_option, say, show
from bot.cli.recipe_options import SECONDS, TYPES, describe, device_option, given, recipe_options
from bot.errors import BotError
from bot.locks import training_lock
from trainer.errors import Collapsed
from trainer.recipe import Options
lazy from bot.cli.fitting import carry_out
lazy from bot.cli.writers import make_filters
lazy from generator.evaluation import Evaluator
lazy from generator.sweep_report import Entry, ranked, sweep_report
lazy from trainer.atomic import replace_file
lazy from trainer.corpus import read_posts, speakers_of
lazy from trainer.devices import choose_device
lazy from trainer.models import from_file
lazy from trainer.range_test import range_test
lazy from trainer.rnn_training import RnnTask
lazy from trainer.runs import Run, list_runs
lazy from trainer.sizing import choose_recipe

MOST_MODELS = 200
RANGE_TEST_SECONDS = 20


@click.command()
@click.option("--vary", multiple=True, metavar="OPTION=A,B", help="Values to try. With several, every combination.")
@click.option("--seconds", type=SECONDS, default=40, show_default=True, help="For each model.")
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Default: sweep.html in the home.")
@device_option
@recipe_options
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, show_default=True)
@json_option
@click.pass_obj
def sweep(
    bot: Bot,
    /,
    vary: tuple[str, ...],
    seconds: float,
    output: Path | None,
    device: str | None,
    seed: int,
    as_json: bool,
    **options: Any,
) -> None:
    """Train many RNNs, and compare them in one HTML report. The models in use stay.

    Without --vary, it tries 14, each one change from the default. The other options apply to all of them. To go on
    after a stop, repeat the command.
    """
    posts, output = read_posts(bot.home.corpus), output or bot.home.root / "sweep.html"
    variants = _combinations(vary) if vary else _usual_variants(len(posts))
    if not output.parent.is_dir() or (output.exists() and output.suffix.lower() not in {".html", ".htm"}):
        raise click.BadParameter("name an .html file in a folder that exists.", param_hint="--output")
    texts, shared = [post.text for post in posts], {"blend": False} | given(options)
    where = choose_device(device)
    evaluator = Evaluator(texts, make_filters(bot, texts), np.random.default_rng(seed))
    entries = []
    with training_lock(bot.home):
        for number, variant in enumerate(variants, 1):
            label, run = describe(variant) or "unchanged", _run_for(bot, shared | variant, seed, seconds, texts)
            try:
                if not run.record.standing.finished:
                    carry_out(bot, run, posts, where, f"{number}/{len(variants)} {label}")
            except Collapsed as error:
                say(str(error))
            if not run.record.standing.finished:
                raise BotError(f"Stopped at model {number} of {len(variants)}. Repeat the command to go on.")
            evaluation = evaluator.raw(from_file(run.model_file(texts))) if run.weights.exists() else None
            entries.append(Entry(label, run, evaluation))
    recipe = choose_recipe(shared, texts, seconds, where.type == "cuda")
    rates = range_test(RnnTask(texts, speakers_of(posts), recipe, seed, where), min(seconds, RANGE_TEST_SECONDS))
    summary = f"{len(texts):,} posts, up to {seconds:g} s a model on {where}, seed {seed}. Shared: {describe(shared)}."
    replace_file(output, sweep_report(entries, rates, summary).encode())

    rows, lines = [], []
    for entry in ranked(entries):
        loss = entry.run.record.validation_nats_per_char
        rows.append({"run": entry.run.id, "options": entry.run.record.options, "validation_nats_per_char": loss})
        lines.append(f"{'-' if loss is None else f'{loss:.3f}':>6}  {entry.run.id:10} {entry.label}")
    show(as_json, {"report": str(output), "models": rows}, "\n".join([*lines, f"The report is {output}"]))


def _usual_variants(posts: int) -> list[Options]:
    changes: dict[str, list[object]] = {
        "cell": ["rnn", "gru"],
        "layers": [2],
        "width": [128, 512],
        "dropout": [0.3],
        "norm": ["none"],
        "window": [100],
        "learning_rate": [0.002],
        "optimiser": ["rmsprop"],
        "tokens": ["words"],
        "posts": [math.ceil(posts / 4), math.ceil(posts / 2)],
    }
    return [{}, *({name: value} for name, values in changes.items() for value in values)]


def _combinations(vary: Sequence[str]) -> list[Options]:
    axes: dict[str, list[object]] = {}
    for text in vary:
        name, _, values = text.partition("=")
        name = name.strip().removeprefix("--").replace("-", "_")
        if name not in TYPES or not values:
            known = ", ".join(TYPES).replace("_", "-")
            raise click.UsageError(f"Cannot read --vary {text}. Write OPTION=A,B with one of: {known}.")
        try:
            parsed = [TYPES[name](value.strip()) for value in values.split(",")]
        except click.BadParameter as error:
            raise click.UsageError(f"In --vary {text}, {error.message}") from None
        axes[name] = list(dict.fromkeys([*axes.get(name, []), *parsed]))
    if (count := math.prod(map(len, axes.values()))) > MOST_MODELS:
        raise click.UsageError(f"That is {count:,} models, and the limit is {MOST_MODELS}. Vary less at once.")
    return [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]


def _run_for(bot: Bot, options: Options, seed: int, seconds: float, texts: Sequence[str]) -> Run:
    """The run that an earlier sweep made of the very same things, or else a new one."""
    new = Run.begin(bot.home.models, "sweep", options, seed, seconds, texts)
    wanted = ("sweep", options, seed, seconds, new.record.corpus)
    for run in list_runs(bot.home.models):
        if (run.record.name, run.record.options, run.record.seed, run.record.seconds, run.record.corpus) == wanted:
            return run
    return new
