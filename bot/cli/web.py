"""`bot web`."""

import signal
from contextlib import suppress

import click

from bot.cli.context import Bot, say
from bot.cli.evaluating import ROWS
lazy from bot.cli.reading import HomeReader
lazy from bot.web.jobs import Jobs
lazy from bot.web.server import current_link, serving
lazy from bot.web.site import Site


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8770, show_default=True, help="0 picks a free one.")
@click.option("--link", is_flag=True, help="Print the link of the page that is being served already, and exit.")
@click.pass_obj
def web(bot: Bot, port: int, link: bool) -> None:
    """Serve the review page: health, the queue, history and models.

    It listens on this machine only. The link that it prints holds a secret, which is new at each start.
    """
    if link:
        click.echo(current_link(bot.home))
        return
    _ = bot.settings  # bad ones end it here, as they do any command
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, signal.default_int_handler)
    site = Site(bot.home, bot.environment, HomeReader(bot.home), ROWS, Jobs(bot.home, bot.environment))
    with serving(site, port) as url, suppress(KeyboardInterrupt):
        click.echo(url)
        say("Open that link, and keep it to yourself. Ctrl-C stops the page; `bot run` does the posting.")
        signal.pause()
