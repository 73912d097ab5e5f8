"""Commands for fitting and measuring models."""

import math
import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from bot.cli.context import Bot, json_option, seed_option, show
from bot.cli.corpus import POSTS_FILE, reading_options
from bot.errors import BotError, SettingsError
from bot.locks import lock
lazy from bot.cli.progress import progress_bar
lazy from trainer.corpus import read_texts
lazy from trainer.devices import choose_device
lazy from trainer.model_file import model_path, write_model
lazy from trainer.models import KINDS, Model, load_model
lazy from trainer.ngram import Ngram
lazy from trainer.pretrained_training import train_pretrained
lazy from trainer.readers import ReadOptions, read_file
lazy from trainer.rnn_training import train_rnn
lazy from trainer.training import Progress, Run


def chosen_mix(bot: Bot, names: Sequence[str]) -> dict[str, int]:
    """The named models in equal shares, or else BOT_MIX."""
    mix = dict.fromkeys(names, 1) or bot.settings.mix
    if unknown := [name for name in mix if name not in KINDS]:
        problem = f"no model is called {unknown[0]}. The models are: {', '.join(KINDS)}."
        raise click.UsageError(problem) if names else SettingsError(f"In BOT_MIX, {problem}")
    return mix


@click.command()
@click.argument("names", metavar="[MODEL]...", nargs=-1)
@click.option(
    "--seconds", type=click.FloatRange(0, min_open=True), help="The most time to spend training each network."
)
@click.option("--device", type=click.Choice(["cuda", "mps", "cpu"]), help="Default: the first of these that is there.")
@click.option("--order", type=click.IntRange(1, 20), help="The n-gram's context in characters. Default: by the corpus.")
@click.option(
    "--base", default="HuggingFaceTB/SmolLM2-135M", show_default=True, help="For pretrained: a hub name or folder."
)
@seed_option
@json_option
@click.pass_obj
def train(
    bot: Bot,
    names: tuple[str, ...],
    seconds: float | None,
    device: str | None,
    order: int | None,
    base: str,
    seed: int | None,
    as_json: bool,
) -> None:
    """Fit the models in BOT_MIX, or those named (rnn, ngram, pretrained), to the corpus."""
    mix, texts = chosen_mix(bot, names), read_texts(bot.home.corpus)
    results, lines = {}, []
    for name in sorted(mix):
        model: Model
        if name == "ngram":
            model = ngram = Ngram.fit(texts, order)
            results[name] = {"order": float(ngram.order)}
            lines.append(f"ngram: order {ngram.order}, fitted to {len(texts):,} posts.")
        else:
            run = Run(choose_device(device), secrets.randbits(32) if seed is None else seed, seconds or math.inf)
            model, loss = _train_network(name, texts, base, run)
            results[name] = {"validation_nats_per_char": loss}
            lines.append(f"{name}: {loss:.3f} nats a character on held-out posts.")
        with lock(bot.home, "corpus"):
            if read_texts(bot.home.corpus)[: len(texts)] != texts:
                raise BotError("Posts were taken out of the corpus during training. Run `bot train` again.")
            write_model(model_path(bot.home.models, name), model.to_file(), texts)
    show(as_json, results, "\n".join(lines))


def _train_network(name: str, texts: list[str], base: str, run: Run) -> tuple[Model, float]:
    with progress_bar(f"{name} on {run.device}") as update:

        def report(now: Progress) -> None:
            best = f", held out {now.best_validation_loss:.3f}" if math.isfinite(now.best_validation_loss) else ""
            update(now.done, f"loss {now.loss:.2f}{best}")

        run = replace(run, report=report)
        return train_rnn(texts, run) if name == "rnn" else train_pretrained(texts, run, base)


@click.command()
@click.argument("file", type=POSTS_FILE)
@click.option("--model", help="Default: the first in BOT_MIX.")
@reading_options
@json_option
@click.pass_obj
def score(bot: Bot, /, file: Path, model: str | None, as_json: bool, **options: str | None) -> None:
    """Measure a model's loss on the posts in FILE. Lower is better."""
    name = next(iter(chosen_mix(bot, [model] if model else [])))
    texts = [item.text for item in read_file(file, ReadOptions(**options)) if not item.dropped]
    loss = load_model(bot.home.models, name).nats_per_char(texts)
    document = {"model": name, "posts": len(texts), "nats_per_char": loss}
    show(as_json, document, f"{name}: {loss:.3f} nats a character on {len(texts):,} posts.")
