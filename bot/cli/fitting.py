"""A training run as a person sees it: a progress bar, samples, and a Ctrl-C that loses nothing."""

import math
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event

import numpy as np

from bot.cli.context import Bot, one_line, say
from bot.cli.progress import progress_bar
from bot.errors import BotError
from bot.locks import lock
from generator.plain import Plain
from generator.sampling import Style
from trainer.corpus import Post, read_corpus, speakers_of
from trainer.devices import Device
from trainer.fitting import fit
from trainer.models import Model, Predicting
from trainer.runs import Run
from trainer.training import Hooks


def carry_out(bot: Bot, run: Run, posts: Sequence[Post], device: Device, title: str) -> None:
    """Returns when the run has finished or, after Ctrl-C or SIGTERM, is saved."""
    with _stop_requests() as stop, progress_bar(f"{title} on {device}") as update:

        def report(done: float, loss: float, best: float) -> None:
            update(done, f"loss {loss:.2f}" + (f", held out {best:.3f}" if math.isfinite(best) else ""))

        hooks = Hooks(report, say=say, should_stop=stop.is_set)
        try:
            fit(run, [post.text for post in posts], speakers_of(posts), device, hooks, _sample)
        finally:
            with lock(bot.home, "corpus"):
                is_stale = not run.learned_from([post.text for post in read_corpus(bot.home.corpus)])
                if is_stale and run.folder.exists():
                    run.scrub()
    if is_stale:
        raise BotError("Posts were taken out of the corpus during training. Run `bot train` again.")


def _sample(model: Model) -> str:
    if not isinstance(model, Predicting):
        return ""
    sampler = Plain(model, Style(), raw=True)
    return one_line(sampler.draw(np.array([80]), [""], np.random.default_rng(0))[0] or "")


@contextmanager
def _stop_requests() -> Iterator[Event]:
    """A second signal has its usual effect."""
    stop, usual = Event(), {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def request(*_: object) -> None:
        stop.set()
        restore()

    for number in usual:
        signal.signal(number, request)
    try:
        yield stop
    finally:
        restore()
