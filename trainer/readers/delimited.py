"""CSV and TSV, as Google Forms, Excel and LibreOffice save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from trainer.cleaning import Item
from trainer.errors import TrainerError
from trainer.read_options import ReadOptions
from trainer.readers.columns import plain
from trainer.readers.file import HEAD_CHARS, File
from trainer.readers.tables import KNOWN_NAMES, MAX_TITLE_ROWS, read_table
from trainer.spreadsheet_text import from_cell

SEPARATORS = "\t;,|"
DECLARED = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)  # Excel's hint
MAX_CELL_CHARS = 1_000_000


def read(file: File, options: ReadOptions) -> Iterator[Item]:
    head = file.head(options.encoding)
    declared = DECLARED.match(head)
    separator = declared[1] if declared and declared[1] in SEPARATORS else _separator(head, file.suffix)
    with file.text(options.encoding, newline="") as stream:
        rows = _rows(stream, separator, quoted=separator != "\t" or not _has_bare_quotes(head))
        if declared:
            next(rows)
        for item in read_table(rows, options.column):
            if item.speaker or item.text.startswith("'"):
                item.text, item.speaker = from_cell(item.text), item.speaker and from_cell(item.speaker)
            yield item


def shows_in(head: str) -> bool:
    """Sentences hold commas too, so a table must show a header that has a familiar name, or tabs throughout."""
    separator = _separator(head, "")
    rows = _sample(head, separator)
    width, share = _shape(rows)
    if width < 2 or len(rows) < 2:
        return False
    named = any(len(row) == width and KNOWN_NAMES & set(map(plain, row)) for row in rows[:MAX_TITLE_ROWS])
    return (named and share > 0.5) or (separator == "\t" and share > 0.9 and any(row[0] for row in rows))


def _rows(stream: IO[str], separator: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(MAX_CELL_CHARS)
    reader = csv.reader(
        stream, delimiter=separator, quotechar='"' if quoted else None, strict=True, skipinitialspace=True
    )
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f"a cell of over {MAX_CELL_CHARS:,} characters" if "limit" in str(error) else "a quote left open"
        raise TrainerError(
            f"the row at line {line} has {cause}, or the file is cut off. Mend that row, or save the file again."
        ) from None


def _sample(head: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(row for row in csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True))
    return [row for row in rows if "".join(row).strip()]


def _shape(rows: list[list[str]]) -> tuple[int, float]:
    """The commonest number of cells, and the share of the rows that have it."""
    width, count = max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1], default=(0, 0))
    return width, count / max(1, len(rows))


def _separator(head: str, suffix: str) -> str:
    """The one that gives a header, then the most even rows. csv.Sniffer is misled by titles and by prose."""

    def fit(separator: str) -> tuple[bool, bool, float, int]:
        rows = _sample(head, separator)
        width, share = _shape(rows)
        named = any(len(row) >= width and KNOWN_NAMES & set(map(plain, row)) for row in rows[:MAX_TITLE_ROWS])
        return named, width > 1, share, width

    # With one column, the separator that splits the fewest rows wins.
    return max("\t" + SEPARATORS if suffix in {".tsv", ".tab"} else "," + SEPARATORS, key=fit)


def _has_bare_quotes(head: str) -> bool:
    """A spreadsheet quotes the cells of a TSV file, but a script seldom does, and a post may start with a quote."""
    lines = head.split("\n")[: -1 if len(head) == HEAD_CHARS else None]
    cells = (cell.strip() for line in lines for cell in line.split("\t"))
    return any(re.fullmatch(r'"(?:[^"]|"")*+"[^"].*', cell) for cell in cells)
