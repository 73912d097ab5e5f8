"""The `bot` command: its list of commands, and the one place where failures become messages."""

import gc
import logging
import os
from pathlib import Path
from typing import Any

import click

from bot.cli import (
    corpus,
    demo,
    evaluating,
    generating,
    models,
    posting,
    queue,
    scheduling,
    scraping,
    setup,
    sweeping,
    training,
    upkeep,
)
from bot.cli.context import Bot, say
from bot.cli.web import web
from bot.errors import BotError
from bot.home import Home
from generator.errors import GeneratorError
from trainer.errors import TrainerError


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order in which a newcomer needs them."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (BotError, GeneratorError, TrainerError) as error:
            say(f"Error: {error}")
            ctx.exit(error.exit_code if isinstance(error, BotError) else 1)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            say(f"Error: {error}. Check the path, its permissions and the free disk space.")
            ctx.exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "--home",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="BOT_HOME",
    default=".",
    help="The bot's folder. Default: $BOT_HOME, else the working directory.",
)
@click.version_option(package_name="confessions-bot")
@click.pass_context
def main(context: click.Context, home: Path) -> None:
    """Learn from a page of short posts, then write and post original ones on a schedule."""
    os.umask(0o077)
    gc.set_threshold(200_000)  # a corpus or a queue is many objects with no cycles, and scanning them is wasted
    log = logging.getLogger("bot")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    context.obj = Bot(Home(home.expanduser().absolute()), os.environ)


for command in (
    demo.demo,
    setup.init,
    corpus.import_,
    scraping.scrape,
    corpus.corpus,
    training.train,
    models.models,
    evaluating.score,
    evaluating.evaluate,
    sweeping.sweep,
    generating.sample,
    generating.refill,
    queue.queue,
    web,
    setup.sandbox,
    setup.login,
    upkeep.doctor,
    posting.post_now,
    posting.run,
    posting.status,
    scheduling.preview,
    scheduling.pause,
    scheduling.resume,
    upkeep.backup,
    upkeep.restore,
):
    main.add_command(command)
