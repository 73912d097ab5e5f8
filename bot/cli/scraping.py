"""`bot scrape`."""

import signal

import click

from bot.cli.context import Bot, json_option, say, show
from bot.errors import BotError
from bot.locks import lock
lazy from bot.cli.feed_intake import FeedIntake
lazy from bot.cli.intake import describe, report_as_json
lazy from bot.destinations.base import NeedsPerson
lazy from bot.scraping.places import Place, read_place
lazy from bot.scraping.targets import find_target
lazy from trainer.corpus import read_corpus
lazy from trainer.importing import Report

PAUSE_SECONDS = 1.5


@click.command()
@click.argument("addresses", metavar="URL...", nargs=-1, required=True)
@click.option("--all", "from_top", is_flag=True, help="Read everything again, not only what is new.")
@click.option(
    "--pause",
    type=click.FloatRange(0, 3600),
    help=f"Seconds between requests or scrolls. Default: {PAUSE_SECONDS}, or none on this machine.",
)
@json_option
@click.pass_obj
def scrape(bot: Bot, addresses: tuple[str, ...], from_top: bool, pause: float | None, as_json: bool) -> None:
    """Add the public posts of live Pages or accounts to the corpus.

    A URL is a Facebook Page, https://SERVER/@NAME on Mastodon, https://bsky.app/profile/HANDLE, or the word `graph`
    for your own Page through the Graph API. It saves as it goes, and a later run fetches only what is new.
    """
    targets = {each.source: each for each in (find_target(url, bot.home, bot.settings) for url in addresses)}
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with lock(bot.home, "scrape", if_busy="Another scrape is running. Wait for it to finish."):
        report = Report(total=len(read_corpus(bot.home.corpus)))
        from_top = from_top or not report.total
        failures: dict[str, BotError] = {}
        for source, target in targets.items():
            if target.service == "browser" and any(isinstance(error, NeedsPerson) for error in failures.values()):
                failures[source] = BotError("Not tried, as the browser needs a person.")
                continue
            try:
                place = Place() if from_top else read_place(bot.home, source)
                usual_pause = 0 if target.is_local else PAUSE_SECONDS
                FeedIntake(bot.home, target, place, report).go(usual_pause if pause is None else pause)
            except BotError as error:
                failures[source] = error
            except KeyboardInterrupt:
                failures[source] = BotError("Interrupted. Run the command again to go on.")
                break
    errors = {source: str(error) for source, error in failures.items()}
    show(as_json, report_as_json(report) | {"errors": errors}, describe(report))
    for source, message in errors.items():
        say(f"Error: {source}: {message}")
    if failures:
        raise SystemExit(max(error.exit_code for error in failures.values()))
