"""Commands that write posts."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from random import Random

import click
lazy import numpy as np

from bot.cli.context import Bot, json_option, one_line, say, seed_option, show
from bot.cli.mix import chosen_mix
from bot.cli.recipe_options import Finite
from bot.errors import BotError
from bot.locks import lock
lazy from bot.cli.writers import make_writer, write_raw, write_with_progress
lazy from bot.queue.database import open_database
lazy from bot.queue.posts import Draft, count_states
lazy from bot.queue.refilling import default_count, find_need, store
lazy from bot.queue.states import State
lazy from generator.mix import interleave
lazy from generator.sampling import Style
lazy from generator.writing import Written
lazy from trainer.corpus import Post, read_posts, speakers_of

COUNT = click.IntRange(1, 100_000)
MAX_PREFIX_CHARS = 500


def _known_speaker(posts: Sequence[Post], name: str) -> str:
    counts = Counter(speakers_of(posts).values())
    for speaker in (name, *counts):
        if speaker in counts and speaker.casefold() == name.strip().casefold():
            return speaker
    if not counts:
        raise BotError("The corpus has no speakers. Import a script, or a table with a speaker column.")
    commonest = ", ".join(speaker for speaker, _ in counts.most_common(10))
    raise BotError(f"Nobody in the corpus is called {name}. Those who speak most are: {commonest}.")


@click.command()
@click.option("-n", "count", type=COUNT, default=10, show_default=True, help="How many posts.")
@click.option("--model", help="Default: the models of BOT_MIX, in their shares.")
@click.option("--temperature", type=Finite(0, 10), help="Lower is safer and duller; 0 is greedy.")
@click.option("--prefix", default="", help="Start every post with this text.")
@click.option("--speaker", "speakers", multiple=True, help="Write as this speaker. Several take turns, as in a scene.")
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
    speakers: tuple[str, ...],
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
    posts, rng = read_posts(bot.home.corpus), np.random.default_rng(seed)
    cast = [_known_speaker(posts, name) for name in speakers]
    if cast and "pretrained" in slots:
        raise click.UsageError("The pretrained model does not know the speakers. Choose another with --model.")
    writer = None if raw else make_writer(bot, posts, slots, style, seed)
    parts: list[list[Written]] = []
    for turn, speaker in enumerate(cast[:count] or [""]):
        turns = slots[turn :: len(cast) or 1]
        if writer:
            writer.cast, writer.taken = [speaker] if speaker else writer.cast, [post.text for post in chain(*parts)]
            parts.append(write_with_progress(writer, turns))
        else:
            parts.append(write_raw(bot, [post.text for post in posts], turns, style, speaker, rng))
    written = [post for post in chain(*zip_longest(*parts)) if post]
    rows = [{"text": post.text, "model": post.model, "speaker": post.speaker} for post in written]
    lines = [f"{post.speaker}: " * bool(post.speaker) + one_line(post.text) for post in written]
    show(as_json, rows, "\n".join(lines))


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
            slots = interleave(mix, need.count, need.generated_so_far)
            writer = make_writer(bot, read_posts(bot.home.corpus), slots, Style(), seed)
            writer.taken = need.taken
            posts = write_with_progress(writer, slots)
            held, tallies = writer.held[: min(need.room_to_hold, need.count // 50)], writer.tallies
        drafts = [Draft(post.text, post.model, post.hold, post.speaker) for post in (*posts, *held)]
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
