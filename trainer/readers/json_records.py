"""JSON and JSON Lines: a list of texts, of a known service's records, or of records with a text field."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from trainer.cleaning import Item, dropped
from trainer.errors import TrainerError
from trainer.read_options import ReadOptions
from trainer.readers.columns import SAMPLE, TEXT_NAMES
from trainer.readers.file import File
from trainer.readers.json_stream import JsonStream
from trainer.readers.records import read_records
from trainer.readers.services import SERVICES

START = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*"[^\n]*"\s*[,\]]')
LIST_KEYS = (
    *("data", "posts", "confessions", "items", "results", "rows", "entries"),
    *("status_updates", "tweets", "statuses", "orderedItems", "records", "feed", "children"),
)
MAX_WRAPPING = 3
# What Facebook's export calls its messages, bin, archive and comments, and Telegram's and Discord's their chats.
NOT_PUBLIC = re.compile(r"participants|messages|(trash|archive|comments|group_comments|group_posts)(_v\d)?")


def read(file: File, options: ReadOptions) -> Iterator[Item]:
    with file.text(options.encoding, newline="") as stream:
        yield from read_entries(JsonStream(stream).entries(LIST_KEYS), options.column)


def read_entries(entries: Iterable[Any], column: str | None = None) -> Iterator[Item]:
    """Parsed JSON, from a file or from a service's API."""
    sample, entries = _sampled(entries)
    if any(_list_in(entry) is not None for entry in sample):
        sample, entries = _sampled(chain.from_iterable(map(_unwrapped, entries)))
    records = [entry for entry in sample if isinstance(entry, dict)]
    for service in SERVICES:
        if any(map(service.recognises, records)):
            return (service.to_item(entry) if isinstance(entry, dict) else dropped("not text") for entry in entries)
    if len(records) == 1 and any(NOT_PUBLIC.fullmatch(key) and type(held) is list for key, held in records[0].items()):
        raise TrainerError("it holds messages, comments or removed posts, which are never imported. Give the posts.")
    return read_records(entries, records, column)


def _sampled(entries: Iterable[Any]) -> tuple[list[Any], Iterator[Any]]:
    entries = iter(entries)
    sample = list(islice(entries, SAMPLE))
    return sample, chain(sample, entries)


def _unwrapped(entry: Any) -> list[Any]:
    inner = _list_in(entry)
    return [entry] if inner is None else inner


def _list_in(entry: Any, depth: int = MAX_WRAPPING) -> list[Any] | None:
    """The list of posts in an API's reply, such as {"posts": {"data": [...]}}."""
    if not depth or not isinstance(entry, dict) or any(isinstance(entry.get(name), str) for name in TEXT_NAMES):
        return None
    if any(service.recognises(entry) for service in SERVICES):
        return None
    for value in (entry[key] for key in LIST_KEYS if key in entry):
        if (inner := value if isinstance(value, list) else _list_in(value, depth - 1)) is not None:
            return inner
    return None
