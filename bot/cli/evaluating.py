"""Commands that measure a model."""

from pathlib import Path

import click
lazy import numpy as np

from bot.cli.context import Bot, json_option, one_line, seed_option, show
from bot.cli.corpus import POSTS_FILE, reading_options
from bot.cli.mix import chosen_mix
lazy from bot.cli.writers import make_filters
lazy from generator.evaluation import Evaluation, Evaluator
lazy from trainer.corpus import read_posts, read_texts, speakers_of
lazy from trainer.models import load_model
lazy from trainer.readers import ReadOptions, read_file

ROWS = {
    "nats_per_char": ("loss (nats a character)", ".3f"),
    "correct_words_low_temperature": ("correct words, raw at 0.5", ".1%"),
    "correct_words_high_temperature": ("correct words, raw at 1.0", ".1%"),
    "distinct_words": ("distinct words", ".1%"),
    "variety": ("variety", ".2f"),
    "median_length": ("median length", ".0f"),
    "longest_copied_run": ("longest copied run", "d"),
    "samples_drawn": ("samples drawn", "d"),
}


@click.command()
@click.argument("names", metavar="[MODEL]...", nargs=-1)
@click.option("-n", "count", type=click.IntRange(10, 10_000), default=200, show_default=True, help="Posts a model.")
@seed_option
@json_option
@click.pass_obj
def evaluate(bot: Bot, names: tuple[str, ...], count: int, seed: int | None, as_json: bool) -> None:
    """Compare the models in BOT_MIX, or those named, with real posts held out of training."""
    posts = read_posts(bot.home.corpus)
    corpus, speakers = [post.text for post in posts], speakers_of(posts)
    models = {name: load_model(bot.home.models, name, corpus) for name in chosen_mix(bot, names)}
    evaluator = Evaluator(corpus, make_filters(bot, corpus), np.random.default_rng(seed))
    results = {"real": evaluator.real_posts()}
    results |= {name: evaluator.model(name, model, count, speakers) for name, model in models.items()}
    show(as_json, {name: vars(result) for name, result in results.items()}, _report(results))


@click.command()
@click.argument("file", type=POSTS_FILE)
@click.option("--model", help="Default: the first in BOT_MIX.")
@reading_options
@json_option
@click.pass_obj
def score(bot: Bot, /, file: Path, model: str | None, as_json: bool, **options: str | None) -> None:
    """Measure a model's loss on the posts in FILE. Lower is better."""
    name = next(iter(chosen_mix(bot, [model] if model else [])))
    items = [item for item in read_file(file, ReadOptions(**options)) if not item.dropped]
    texts, speakers = [item.text for item in items], {item.text: item.speaker for item in items if item.speaker}
    loss = load_model(bot.home.models, name, read_texts(bot.home.corpus)).nats_per_char(texts, speakers)
    document = {"model": name, "posts": len(texts), "nats_per_char": loss}
    show(as_json, document, f"{name}: {loss:.3f} nats a character on {len(texts):,} posts.")


def _report(results: dict[str, Evaluation]) -> str:
    lines = [" " * 26 + "".join(f"{name:>12}" for name in results)]
    for field, (title, form) in ROWS.items():
        values = (getattr(result, field) for result in results.values())
        lines.append(
            f"{title:26}" + "".join(f"{'-' if value is None else format(value, form):>12}" for value in values)
        )
    for name, result in results.items():
        lines += ["", name, *(f"  {one_line(text)}" for text in result.samples)]
        if result.turned_away:
            lines.append("  Turned away: " + ", ".join(f"{count} {why}" for why, count in result.turned_away.items()))
    return "\n".join(lines)
