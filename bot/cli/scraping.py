"""`bot scrape`."""

import signal
import time
from dataclasses import dataclass

import click

from bot.cli.context import Bot, json_option, say, show
from bot.errors import BotError
from bot.home import Home
from bot.locks import lock
lazy from bot.cli.intake import bans, describe, report_as_json
lazy from bot.destinations.base import NeedsPerson
lazy from bot.scraping.feed import Entry, Pace
lazy from bot.scraping.places import Place, read_place, write_place
lazy from bot.scraping.targets import Target, find_target
lazy from bot.scraping.walk import walk
lazy from trainer.cleaning import Numbering, clean, dropped
lazy from trainer.corpus import read_corpus
lazy from trainer.importing import Report, add_posts
lazy from trainer.readers.records import Layout
lazy from trainer.readers.services import bluesky, mastodon

PAUSE_SECONDS = 1.5
PROGRESS_SECONDS = 3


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
                _Run(bot.home, target, Place() if from_top else read_place(bot.home, source), report).go(pause)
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


@dataclass
class _Run:
    """The reading of one feed."""

    home: Home
    target: Target
    place: Place
    report: Report
    read: int = 0
    said_at: float = 0

    def go(self, pause: float | None) -> None:
        say(f"Reading {self.target.source}")
        pace = Pace(pause if pause is not None else 0 if self.target.is_local else PAUSE_SECONDS)
        with self.target.open(pace) as feed:
            walk(feed, self.place, self._save)

    def _save(self, entries: list[Entry]) -> None:
        readers = {"mastodon": mastodon.to_item, "bluesky": bluesky.to_item}
        to_item = readers.get(self.target.service, Layout("message", "created_time").to_item)
        numbering = Numbering(self.place.numbered, self.place.posts)
        items = clean((dropped(each.dropped) if each.dropped else to_item(each.record) for each in entries), numbering)
        # The bans are read afresh, since the daemon may have posted, or a person have forgotten a post, meanwhile.
        with lock(self.home, "corpus"):
            add_posts(self.home.corpus, [(self.target.source, items)], self.report, bans(self.home))
        self.place.numbered, self.place.posts = numbering.numbered, numbering.posts
        write_place(self.home, self.target.source, self.place)
        self.read += len(entries)
        if entries and time.monotonic() - self.said_at > PROGRESS_SECONDS:
            self.said_at = time.monotonic()
            say(f"  {self.read:,} read; the corpus holds {self.report.total:,}")
