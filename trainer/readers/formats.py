"""The kinds of file, and which one a file is."""

import mimetypes
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from trainer.cleaning import Item
from trainer.errors import TrainerError
from trainer.read_options import ReadOptions
from trainer.readers import delimited, json_records, plain_text, twitter_archive, workbook
from trainer.readers.file import File


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[File, ReadOptions], Iterable[Item]]
    shows_in: Callable[[str], object] = lambda head: False  # for a file whose name does not tell


TEXT = Format("text", (".txt", ".text"), plain_text.read)
TABLE = Format("csv", (".csv", ".tsv", ".tab"), delimited.read, delimited.shows_in)
FORMATS = (
    Format("xlsx", (".xlsx", ".xlsm"), workbook.read),
    Format("twitter", (".js",), twitter_archive.read, twitter_archive.PREFIX.match),
    Format("json", (".json", ".jsonl", ".ndjson"), json_records.read, json_records.START.match),
    TABLE,
    TEXT,
)
DOCUMENT = re.compile(r"\s*(<!doctype|<html|<\?xml|\{\\rtf|%PDF-)", re.IGNORECASE)


def choose_format(file: File, options: ReadOptions) -> Format:
    if options.format:
        return _named(options.format)
    by_name = next((each for each in FORMATS if file.suffix in each.suffixes), None)
    if by_name and by_name is not TEXT:
        return by_name
    advice = "Give the posts as text, CSV, xlsx, JSON or a service's archive."
    kind = None if by_name else mimetypes.MimeTypes().guess_type(file.name)[0]
    if kind not in {None, "text/plain", "text/markdown"}:
        raise TrainerError(f"its type is {kind}. {advice}")
    if options.split:
        return TEXT
    head = file.head(options.encoding)
    if DOCUMENT.match(head):
        raise TrainerError(f"it is a web page or a document, not plain text. {advice}")
    return next((each for each in FORMATS if each.shows_in(head)), TABLE if options.column and not by_name else TEXT)


def _named(name: str) -> Format:
    for each in FORMATS:
        if name.lower() == each.name or f".{name.lower()}" in each.suffixes:
            return each
    raise TrainerError(f"{name} is not a known format. Use one of: {', '.join(each.name for each in FORMATS)}.")
