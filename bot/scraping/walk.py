"""Reads a feed from the top down to what an earlier run has read, saving as it goes."""

import time
from collections.abc import Callable

from bot.errors import BotError
from bot.scraping.feed import Cursor, Entry, Feed
from bot.scraping.places import Place

KNOWN_IN_A_ROW = 20  # more than a Page pins above its new posts
REMEMBERED_IDS = 200
ENTRIES_PER_SAVE = 100
READING_PER_SAVING = 20  # a save rewrites the corpus, so the larger that is, the rarer they become
MAX_IDLE_BATCHES = 200


def walk(feed: Feed, place: Place, save: Callable[[list[Entry]], None]) -> None:
    """`save` must store the entries, and then `place`. It is also called when an error or Ctrl-C ends the walk."""
    settled, resume_at, resume_cursor = set(place.settled), set(place.started_at), place.cursor
    newest: list[str] = []
    unsaved: list[Entry] = []
    cursor: Cursor = {}
    previous: list[Entry] = []
    known_in_a_row = idle_batches = 0
    next_save = 0.0
    try:
        while True:
            batch = feed.read(cursor)
            idle_batches = idle_batches + 1 if batch.entries in ([], previous) else 0
            if idle_batches > MAX_IDLE_BATCHES:
                raise BotError("The server keeps offering another page, but gives no more posts. Try again later.")
            previous = batch.entries
            for entry in batch.entries:
                known_in_a_row = known_in_a_row + 1 if entry.id in settled else 0
                if known_in_a_row >= KNOWN_IN_A_ROW:
                    break
                if not known_in_a_row:
                    unsaved.append(entry)
            newest += [entry.id for entry in batch.entries][: REMEMBERED_IDS - len(newest)]
            if batch.next is None or known_in_a_row >= KNOWN_IN_A_ROW:
                place.settled = list(dict.fromkeys(newest + place.settled))[:REMEMBERED_IDS]
                place.started_at, place.cursor = [], {}
                return
            place.started_at, place.cursor, cursor = newest, batch.next, batch.next
            if resume_cursor and any(entry.id in resume_at for entry in batch.entries):
                cursor, resume_cursor = resume_cursor, {}
            if len(unsaved) >= ENTRIES_PER_SAVE and (started := time.monotonic()) >= next_save:
                save(unsaved)
                unsaved = []
                next_save = started + READING_PER_SAVING * (time.monotonic() - started)
    finally:
        save(unsaved)
