"""Puts a writer together from a home: its models, its filters and its destination's length."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from bot.cli.context import Bot
from bot.cli.forgetting import ForgetfulFilters
from bot.cli.progress import progress_bar
from bot.destinations import length_rule
from generator.filters import Filters
from generator.safety.deny import DenyList
from generator.safety.screen import Screen
from generator.samplers import make_sampler
from generator.sampling import Style, draw_raw
from generator.writing import Writer, Written
from trainer.corpus import Post, speakers_of
from trainer.forgotten import Forgotten
from trainer.models import load_model


def make_filters(bot: Bot, corpus: Sequence[str], prefix: str = "") -> Filters:
    screen = Screen(corpus, DenyList.read(bot.home.deny), bot.settings.swearing)
    return ForgetfulFilters(Forgotten.read(bot.home.forgotten), corpus, screen, prefix)


def _fits(bot: Bot, cast: Sequence[str]) -> Callable[[str], bool]:
    """Whether a text fits the destination, in the template and with the longest number and speaker."""
    fits, settings, speaker = length_rule(bot.home, bot.settings), bot.settings, max(cast, key=len)
    return lambda text: fits(settings.message(settings.numbers[-1], text, speaker))


def make_writer(bot: Bot, posts: Sequence[Post], names: Iterable[str], style: Style, seed: int | None) -> Writer:
    """If the template names a speaker, each post gets one, as often as in the corpus."""
    corpus, speakers = [post.text for post in posts], speakers_of(posts)
    models = {name: load_model(bot.home.models, name, corpus) for name in dict.fromkeys(names)}
    samplers = {name: make_sampler(model, corpus, style, speakers) for name, model in models.items()}
    cast = (list(speakers.values()) if "{speaker}" in bot.settings.template else []) or [""]
    filters, rng = make_filters(bot, corpus, style.prefix), np.random.default_rng(seed)
    return Writer(corpus, samplers, filters, rng, prefix=style.prefix, fits=_fits(bot, cast), cast=cast)


def write_with_progress(writer: Writer, slots: Sequence[str]) -> list[Written]:
    with progress_bar("writing") as update:
        writer.report = lambda done: update(done, "")
        return writer.write(slots)


def write_raw(
    bot: Bot, corpus: Sequence[str], slots: Sequence[str], style: Style, speaker: str, rng: np.random.Generator
) -> list[Written]:
    written = []
    for name, count in Counter(slots).items():
        sampler = make_sampler(load_model(bot.home.models, name, corpus), corpus, style, raw=True)
        written += [Written(text, name, None, speaker or None) for text in draw_raw(sampler, count, rng, speaker)]
    forgotten = Forgotten.read(bot.home.forgotten)
    return [post for post in written if not forgotten.is_copied_by(post.text)]
