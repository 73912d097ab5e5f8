"""`bot train`."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from bot.cli.context import Bot, json_option, say, seed_option, show
from bot.cli.mix import chosen_mix
from bot.cli.recipe_options import SECONDS, describe, device_option, given, recipe_options
from bot.errors import BotError
from bot.locks import lock, training_lock
from trainer.errors import TrainerError
from trainer.kinds import TASK_OPTIONS, tasks
from trainer.presets import PRESETS
from trainer.recipe import Options
lazy from bot.cli.fitting import carry_out
lazy from trainer.adoption import reason_to_keep
lazy from trainer.corpus import Post, read_posts, read_texts, speakers_of
lazy from trainer.devices import choose_device
lazy from trainer.model_file import model_path, read_settings, write_model
lazy from trainer.ngram import Ngram
lazy from trainer.runs import Run, list_runs

DEFAULT_BASE = "HuggingFaceTB/SmolLM2-135M"


@click.command()
@click.argument("names", metavar="[MODEL]...", nargs=-1)
@click.option("--seconds", type=SECONDS, help="The time to spend training each network, at most.")
@click.option("--resume", is_flag=True, help="Go on with a run that was stopped.")
@device_option
@click.option("--order", type=click.IntRange(1, 20), help="The n-gram's context in characters. Default: by the corpus.")
@click.option("--base", help=f"For pretrained: a hub name or a folder. Default: {DEFAULT_BASE}.")
@recipe_options
@seed_option
@json_option
@click.pass_obj
def train(
    bot: Bot,
    /,
    names: tuple[str, ...],
    seconds: float | None = None,
    resume: bool = False,
    device: str | None = None,
    order: int | None = None,
    base: str | None = None,
    seed: int | None = None,
    as_json: bool = False,
    **options: Any,
) -> None:
    """Fit the models in BOT_MIX, or those named, to the corpus.

    MODEL is rnn, ngram, pretrained, a preset, or with options, a new name for an RNN. Options that are left out suit
    the corpus and the time. A run replaces the model in use only if it does at least as well.
    """
    options, posts = given(options), read_posts(bot.home.corpus)
    texts, results, lines = [post.text for post in posts], dict[str, object](), []
    if resume and (options or seconds or base or order or seed is not None):
        raise click.UsageError("--resume keeps the run's own options. Leave out all but --device.")
    plan = {} if resume else _plan(bot, names, options, base)
    with training_lock(bot.home):
        if "ngram" in plan:
            ngram = Ngram.fit(texts, order, **plan.pop("ngram"))
            with lock(bot.home, "corpus"):
                if read_texts(bot.home.corpus)[: len(texts)] != texts:
                    raise BotError("Posts were taken out of the corpus during training. Run `bot train` again.")
                write_model(model_path(bot.home.models, "ngram"), ngram.to_file(), texts)
            results["ngram"] = {"order": ngram.order}
            lines.append(f"ngram: order {ngram.order}, fitted to {len(texts):,} posts.")
        seed = secrets.randbits(32) if seed is None else seed
        runs = [Run.begin(bot.home.models, name, chosen, seed, seconds, texts) for name, chosen in plan.items()]
        for run in _stopped_runs(bot, names) if resume else runs:
            carry_out(bot, run, posts, choose_device(device), run.id)
            record, (in_use, line) = run.record, _adopt(bot, run, posts)
            if not record.standing.finished:
                say(line)
                raise BotError(f"Stopped at step {record.standing.step:,}. `bot train --resume` goes on from there.")
            loss = record.validation_nats_per_char
            results[record.name] = {"run": run.id, "in_use": in_use, "validation_nats_per_char": loss}
            lines.append(line)
    show(as_json, results, "\n".join(lines))


def _plan(bot: Bot, names: Sequence[str], options: Options, base: str | None) -> dict[str, Options]:
    """The options for each model."""
    plan: dict[str, Options] = {}
    for name in sorted(chosen_mix(bot, names, may_be_new=bool(options))):
        if name == "ngram":
            plan[name] = {key: options[key] for key in options.keys() & {"alphabet"}}
        elif name in tasks():
            plan[name] = {key: options[key] for key in options.keys() & TASK_OPTIONS}
            if name == "pretrained":
                plan[name]["base"] = base or DEFAULT_BASE
        else:
            plan[name] = ({"preset": name} if name in PRESETS else {}) | (options or _last_options(bot, name))
    if unused := options.keys() - {key for chosen in plan.values() for key in chosen}:
        raise click.UsageError(f"--{min(unused).replace('_', '-')} is for an RNN. Name one: `bot train rnn ...`.")
    return plan


def _last_options(bot: Bot, name: str) -> Options:
    """A model with a name of the operator's own is trained again as it was."""
    with suppress(TrainerError):
        if name != "rnn" and (options := read_settings(model_path(bot.home.models, name)).get("options")):
            say(f"Training {name} as before: {describe(options)}")
            return dict(options)
    return {}


def _stopped_runs(bot: Bot, names: Sequence[str]) -> list[Run]:
    """The latest of each named model, or else the latest of all."""
    stopped = [run for run in list_runs(bot.home.models) if not run.record.standing.finished]
    runs = []
    for name in names or [""]:
        found = [run for run in stopped if name in {"", run.record.name, run.id}]
        if not found:
            raise BotError(f"No run{f' of {name}' if name else ''} is left unfinished. `bot models` lists them all.")
        runs.append(found[0])
    return runs


def _adopt(bot: Bot, run: Run, posts: Sequence[Post]) -> tuple[bool, str]:
    """Whether the run was put to use, and a line that says so."""
    name, loss = run.record.name, run.record.validation_nats_per_char
    if loss is None:
        return False, f"{run.id} has not reached its first check."
    alone = f"; the network alone, {run.record.standing.best_loss:.3f}" if run.record.recipe.get("blend") else ""
    line = f"{run.id}: {loss:.3f} nats a character on held-out posts{alone}."
    if reason := reason_to_keep(bot.home.models, run, [post.text for post in posts], speakers_of(posts)):
        return False, f"{line} The model in use stays: {reason}. To switch anyway: `bot models use {run.id}`."
    with lock(bot.home, "corpus"):
        run.put_to_use(name, read_texts(bot.home.corpus))
    return True, line
