"""Each soak prints one line of JSON, and exits 1 if a post was doubled, lost or sent in a burst."""

import json
import logging
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from benchmarks.soak import browser, kills, memory, slots
from tests.bot.running import Operator
from tests.bot.services import SERVICES

MUST_BE_ZERO = ("duplicates", "lost", "bursts", "processes and folders left")


@click.command(help=__doc__)
@click.argument("soak", type=click.Choice(["slots", "kills", "browser", "memory"]))
@click.option("--destination", type=click.Choice(list(SERVICES)), default="mastodon", help="For slots and kills.")
@click.option("--count", type=click.IntRange(10), help="Default: 4,380 slots, 500 kills, 200 or 100 posts.")
@click.option("--seed", default=1)
def main(soak, destination, count, seed):
    logging.disable()
    with TemporaryDirectory() as folder, closing(Operator(Path(folder) / "home")) as bot:
        rng = Random(f"{destination} {seed}")
        match soak:
            case "slots":
                result = {"destination": destination} | slots.soak(bot, rng, destination, count or 4380)
            case "kills":
                result = {"destination": destination} | kills.soak(bot, rng, destination, count or 500)
            case "browser":
                result = browser.soak(bot, rng, count or 200)
            case _:
                result = memory.soak(bot, count or 100)
    click.echo(json.dumps(result))
    raise SystemExit(any(result.get(name) for name in MUST_BE_ZERO))


main()
