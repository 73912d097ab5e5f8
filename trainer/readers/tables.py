"""Rows of cells, from a CSV file or a sheet: finds the header under any title, and reads what lies below."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from trainer.cleaning import Item
from trainer.errors import TrainerError
from trainer.readers.columns import SAMPLE, SPEAKER_NAMES, TEXT_NAMES, TIME_NAMES, Record, is_prose, plain
from trainer.readers.records import read_records

type Row = Sequence[Any]  # an empty cell is ""

KNOWN_NAMES = {*TEXT_NAMES, *TIME_NAMES, *SPEAKER_NAMES}
MAX_TITLE_ROWS = 20
LOOKED_AT_CHARS = 300
VALUE = re.compile(r"\s*(#?\d[\d\W]*(T.*|[AP]M.*)?|https?://\S+)\s*")  # a number, date or link is no column's name
ASKS_FOR_A_POST = re.compile(r"\bconfess(ions?)?\b.*[?:)]\s*$", re.IGNORECASE)


def read_table(rows: Iterable[tuple[int, Row]], column: str | None) -> Iterator[Item]:
    """Each row comes with its number in the file."""
    rows = (each for each in rows if any(each[1]))
    first = list(islice(rows, SAMPLE))
    filled = [each for each in first if _filled(each[1])]
    if not filled:
        return iter(())
    sample = [row for _, row in filled]
    start = _first_row_of_table(sample, column)
    has_header = _is_header(sample[start], sample[start + 1 :], column)
    header = sample[start] if has_header else [""] * max(map(len, sample))
    records = _records(chain(filled[start + has_header :], rows), header)
    first_records = list(islice(records, SAMPLE))
    return read_records(chain(first_records, records), first_records, column)


def _records(rows: Iterable[tuple[int, Row]], header: Row) -> Iterator[Record]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(str(cell).split()) or str(number)
        names[f"{name} ({number})" if name in names else name] = None
    for number, row in rows:
        if len(row) > len(names) and _filled(row[len(names) :]):
            raise TrainerError(
                f"row {number} has more cells than the header. Put quotes around any text that holds the separator, "
                "or name the extra column."
            )
        if row != header:  # files that were joined repeat it
            yield dict(zip(names, row, strict=False))


def _filled(row: Row) -> set[int]:
    return {index for index, cell in enumerate(row) if str(cell).strip()}


def _first_row_of_table(sample: Sequence[Row], column: str | None) -> int:
    """Titles and notes fill fewer columns than the table does."""
    counts = Counter(index for row in sample for index in _filled(row))
    used = {index for index, count in counts.items() if 2 * count >= len(sample)}
    needed = used - {0} or used  # an index in the first column may have no name
    wide = [index for index, row in enumerate(sample[:MAX_TITLE_ROWS]) if _filled(row) >= needed]
    names = {plain(column)} if column and not column.isdecimal() else KNOWN_NAMES
    named = (index for index in wide if _names(sample[index], names) and not _has_value(sample[index]))
    return next(named, next((index for index in wide if not _is_note(sample[index])), 0))


def _is_note(row: Row) -> bool:
    """Such as 'Exported:', '2026-10-05'."""
    return str(row[0]).startswith("# ") or (len(_filled(row)) == 2 and str(row[0]).rstrip().endswith(":"))


def _names(row: Row, names: set[str]) -> bool:
    return any(plain(str(cell)) in names for cell in row)


def _has_value(row: Row) -> bool:
    return any(not isinstance(cell, str) or VALUE.fullmatch(cell[:LOOKED_AT_CHARS]) for cell in row)


def _is_header(row: Row, below: Sequence[Row], column: str | None) -> bool:
    if _names(row, KNOWN_NAMES) or (column and not column.isdecimal()):
        return True
    if len(filled := _filled(row)) > 1:
        recurs = any(row[index] == other[index] for other in below if other != row for index in filled & _filled(other))
        return not recurs and not _has_value(row)
    cell = str(row[min(filled)])[:LOOKED_AT_CHARS]
    posts = [str(cell) for other in below for cell in other if cell]
    return bool(posts and (ASKS_FOR_A_POST.search(cell) or (len(cell.split()) == 1 and is_prose(posts))))
