"""`bot demo`: the real commands, one after another, in a temporary home."""

import sys
import tempfile
from importlib.resources import files
from pathlib import Path

import click

from bot.cli import corpus, generating, posting, setup, training
from bot.cli.context import Bot
from bot.home import Home
lazy from bot.destinations import check
lazy from bot.sandbox.server import serving

BROWSER_SETTINGS = ("BOT_CHROMIUM", "BOT_CHROMEDRIVER")
QUEUED, POSTED = 24, 3


@click.command()
@click.argument("file", required=False, type=corpus.POSTS_FILE)
@click.option("--seconds", type=click.FloatRange(0, min_open=True), default=30, show_default=True, help="For training.")
@click.pass_context
def demo(context: click.Context, file: Path | None, seconds: float) -> None:
    """Do the whole job in a temporary home, posting to a practice Page.

    It learns from the posts in FILE, or else from 1,530 invented, model-written confessions.
    """

    def step(line: str, command: click.Command, **arguments: object) -> None:
        click.secho(f"\n$ bot {line}", bold=True)
        context.invoke(command, **arguments)

    file = file or Path(str(files("bot") / "demo" / "model-written-confessions.txt"))
    browser = {name: value for name, value in context.obj.environment.items() if name in BROWSER_SETTINGS}
    with tempfile.TemporaryDirectory(prefix="bot-demo-") as folder, serving() as page:
        bot = context.obj = Bot(Home(Path(folder)), browser | {"FACEBOOK_PAGE_URL": page.url})
        check(bot.place, bot.settings)
        click.echo(f"A practice Page is open at {page.url}")
        step("init", setup.init)
        step(f"import {file.name}", corpus.import_, files=(file,))
        step(f"train --seconds {seconds:g}", training.train, seconds=seconds)
        step(f"refill --count {QUEUED}", generating.refill, count=QUEUED)
        for _ in range(POSTED):
            step("post-now", posting.post_now)
        click.secho(f"\nThe Page received {len(page.posts)} posts through Chromium:", bold=True)
        click.echo("\n".join(f"  {text}" for text in page.posts))
        if sys.stdin.isatty():
            click.pause(f"\nSee them at {page.url}, then press any key to finish.")
