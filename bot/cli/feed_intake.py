"""Takes the posts of one live feed into the corpus, saving as it goes."""

import time
from dataclasses import dataclass

from bot.cli.context import say
from bot.cli.intake import bans
from bot.home import Home
from bot.locks import lock
from bot.scraping.feed import Entry, Pace
from bot.scraping.places import Place, write_place
from bot.scraping.targets import Target
from bot.scraping.walk import walk
from trainer.cleaning import Numbering, clean, dropped
from trainer.importing import Report, add_posts
from trainer.readers.records import Layout
from trainer.readers.services import bluesky, mastodon

PROGRESS_SECONDS = 3


@dataclass
class FeedIntake:
    home: Home
    target: Target
    place: Place
    report: Report
    read: int = 0
    said_at: float = 0

    def go(self, pause_seconds: float) -> None:
        say(f"Reading {self.target.source}")
        with self.target.open(Pace(pause_seconds)) as feed:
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
