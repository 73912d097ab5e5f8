"""Commands for setting a bot up."""

import signal
from contextlib import suppress

import click

from bot.cli.context import Bot, say
lazy from bot.destinations.facebook.login import login as log_in
lazy from bot.queue.database import open_database
lazy from bot.queue.schedule import Schedule, change_schedule
lazy from bot.sandbox.server import serving
lazy from bot.settings import example_env


@click.command()
@click.pass_obj
def init(bot: Bot) -> None:
    """Make the bot's home. Safe to repeat."""
    bot.place.root.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError), bot.place.env.open("x", encoding="utf-8") as file:
        file.write(example_env())
    with open_database(bot.home.queue, create=True):
        bot.home.env.chmod(0o600)
    click.echo(f"The bot's home is {bot.home.root}. Its settings are in .env there.")


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True, help="0 picks a free one.")
@click.pass_obj
def sandbox(bot: Bot, port: int) -> None:
    """Serve a practice Page that needs no login.

    It listens on this machine only, and forgets its posts when stopped. GET /posts.json lists what it received.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with serving(port, bot.settings.facebook_page_id) as page, suppress(KeyboardInterrupt):
        click.echo(f"FACEBOOK_PAGE_URL={page.url}")
        say("Put that line in .env to post to the practice Page. Open the address to watch; Ctrl-C stops it.")
        signal.pause()


@click.command()
@click.pass_obj
def login(bot: Bot) -> None:
    """Open the bot's browser, to sign in to Facebook by hand."""

    def wait_for_person() -> None:
        click.prompt("Sign in, leave the window open, then press Enter here", default="", show_default=False, err=True)

    click.echo(log_in(bot.home, bot.settings, wait_for_person))
    with open_database(bot.home.queue) as db:
        change_schedule(db, Schedule.after_recovery)
