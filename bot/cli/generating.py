"""Commands that write posts."""

from collections.abc import Callable, Sequence
from random import Random

import click
lazy import numpy as np

from bot.cli.context import Bot, json_option, one_line, say, seed_option, show
from bot.cli.models import chosen_mix
from bot.locks import lock
lazy from bot.cli.forgetting import ForgetfulFilters
lazy from bot.cli.progress import progress_bar
lazy from bot.destinations import length_rule
lazy from bot.queue.database import open_database
lazy from bot.queue.posts import Draft, count_states
lazy from bot.queue.refilling import default_count, find_need, store
lazy from bot.queue.states import State
lazy from generator.filters import Filters
lazy from generator.mix import interleave
lazy from generator.safety.deny import DenyList
lazy from generator.safety.screen import Screen
lazy from generator.samplers import make_sampler
lazy from generator.sampling import Style, draw_raw
lazy from generator.writing import Writer, Written
lazy from trainer.corpus import read_texts
lazy from trainer.forgotten import Forgotten
lazy from trainer.models import load_model

COUNT = click.IntRange(1, 100_000)
MAX_PREFIX_CHARS = 500


def make_filters(bot: Bot, corpus: Sequence[str], prefix: str = "") -> Filters:
    screen = Screen(corpus, DenyList.read(bot.home.deny), bot.settings.swearing)
    return ForgetfulFilters(Forgotten.read(bot.home.forgotten), corpus, screen, prefix)


def _fits(bot: Bot) -> Callable[[str], bool]:
    """Whether a text fits the destination, in the template and with the longest number."""
    fits, settings = length_rule(bot.home, bot.settings), bot.settings
    return lambda text: fits(settings.message(settings.numbers[-1], text))


def _write(
    bot: Bot, slots: Sequence[str], style: Style, seed: int | None, taken: Sequence[str] = ()
) -> tuple[list[Written], Writer]:
    corpus = read_texts(bot.home.corpus)
    models = {name: load_model(bot.home.models, name, corpus) for name in dict.fromkeys(slots)}
    with progress_bar("writing") as update:
        samplers = {name: make_sampler(model, corpus, style) for name, model in models.items()}
        filters = make_filters(bot, corpus, style.prefix)
        rng = np.random.default_rng(seed)
        writer = Writer(corpus, samplers, filters, rng, taken, style.prefix, _fits(bot), lambda done: update(done, ""))
        return writer.write(slots), writer


@click.command()
@click.option("-n", "count", type=COUNT, default=10, show_default=True, help="How many posts.")
@click.option("--model", help="Default: the models of BOT_MIX, in their shares.")
@click.option("--temperature", type=click.FloatRange(0, 10), help="Lower is safer and duller; 0 is greedy.")
@click.option("--prefix", default="", help="Start every post with this text.")
@click.option("--raw", is_flag=True, help="The model's own output, unsteered and unfiltered. It may recite real posts.")
@seed_option
@json_option
@click.pass_obj
def sample(
    bot: Bot,
    count: int,
    model: str | None,
    temperature: float | None,
    prefix: str,
    raw: bool,
    seed: int | None,
    as_json: bool,
) -> None:
    """Print acceptable posts, and queue nothing."""
    if len(prefix) > MAX_PREFIX_CHARS or not prefix.replace("\n", "").isprintable():
        raise click.BadParameter(f"give up to {MAX_PREFIX_CHARS} printable characters.", param_hint="--prefix")
    if temperature == 0 and seed is None:
        seed = 0  # greedy decoding gives the same posts each time
    slots, style = interleave(chosen_mix(bot, [model] if model else []), count), Style(temperature, prefix.lstrip())
    if raw:
        corpus, rng = read_texts(bot.home.corpus), np.random.default_rng(seed)
        posts = []
        for name in dict.fromkeys(slots):
            sampler = make_sampler(load_model(bot.home.models, name), corpus, style, raw=True)
            posts += [Written(text, name) for text in draw_raw(sampler, slots.count(name), rng)]
        forgotten = Forgotten.read(bot.home.forgotten)
        posts = [post for post in posts if not forgotten.is_copied_by(post.text)]
    else:
        posts, _ = _write(bot, slots, style, seed)
    rows = [{"text": post.text, "model": post.model} for post in posts]
    show(as_json, rows, "\n".join(one_line(post.text) for post in posts))


@click.command()
@click.option("--count", type=COUNT, help="How many posts should wait. Default: six months' worth, 10,000 at most.")
@click.option("--replace", is_flag=True, help="First retire the unsent posts that no person wrote, edited or approved.")
@seed_option
@json_option
@click.pass_obj
def refill(bot: Bot, count: int | None, replace: bool, seed: int | None, as_json: bool) -> None:
    """Top the queue up with new posts. If it fails, the queue stays as it was."""
    mix, count = chosen_mix(bot, []), count or default_count(bot.settings.interval)
    with (
        lock(bot.home, "refill", if_busy="Another refill is running. Wait for it to finish."),
        open_database(bot.home.queue) as db,
    ):
        need = find_need(db, count, replace)
        posts: list[Written] = []
        held = []
        tallies = {}
        if need.count:
            posts, writer = _write(bot, interleave(mix, need.count, need.generated_so_far), Style(), seed, need.taken)
            held, tallies = writer.held[: min(need.room_to_hold, need.count // 50)], writer.tallies
        drafts = [Draft(post.text, post.model, post.hold) for post in (*posts, *held)]
        retired = store(db, drafts, bot.settings.numbers, replace, Random(seed))
        waiting = count_states(db)[State.QUEUED]

    for name, tally in tallies.items():
        say(f"{name}: {tally}")
    lines = [f"Queued {len(posts):,} posts. {waiting:,} are waiting."]
    if retired:
        lines.append(f"Retired {retired:,} older ones.")
    if held:
        lines.append(f"{len(held)} more go out only if you approve them: `bot queue list --state held`.")
    document = {"queued": len(posts), "held": len(held), "retired": retired, "waiting": waiting}
    show(as_json, document | {"models": {name: vars(tally) for name, tally in tallies.items()}}, "\n".join(lines))
