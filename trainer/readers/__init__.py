"""Turns a file, folder or archive into clean items. A reader's TrainerError completes "Cannot read FILE: ..."."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from trainer.cleaning import Item, clean, dropped
from trainer.errors import TrainerError
from trainer.read_options import ReadOptions
from trainer.readers.containers import files_in
from trainer.readers.file import File, Unreadable, naming
from trainer.readers.formats import choose_format

__all__ = ["ReadOptions", "read_file", "read_sources"]

MAX_ENTRIES = 5_000_000


def read_sources(path: Path, options: ReadOptions) -> Iterator[tuple[str, list[Item]]]:
    """The name and items of each file at `path`, which is - for standard input. At least one item is a post."""
    reasons: set[str | None] = set()
    for file in files_in(path):
        if file is None:
            source, items = "", [dropped("file not read")]
        else:
            with naming(file.place):
                source, items = file.source, _read(file, options)
        reasons.update(item.dropped for item in items)
        yield source, items
    if None not in reasons:
        found = f"it holds no posts (found: {', '.join(sorted(map(str, reasons)))})" if reasons else "it is empty"
        raise Unreadable(path, f"{found}. Check that it is the right one, and that it was saved or downloaded whole.")


def read_file(path: Path, options: ReadOptions) -> list[Item]:
    return [item for _, items in read_sources(path, options) for item in items]


def _read(file: File, options: ReadOptions) -> list[Item]:
    if not file.size:
        return []
    items = clean(islice(choose_format(file, options).read(file, options), MAX_ENTRIES + 1))
    if len(items) > MAX_ENTRIES:
        raise TrainerError(f"it holds over {MAX_ENTRIES:,} entries. Split it into smaller files.")
    return items
