"""Excel workbooks, which Google Sheets and LibreOffice also save."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from trainer.cleaning import Item
from trainer.errors import TrainerError
from trainer.read_options import ReadOptions
from trainer.readers import limits
from trainer.readers.file import File
from trainer.readers.tables import Row, read_table

NOTES = re.compile("read ?me|notes?|about|info|instructions|help|cover|summary", re.IGNORECASE)
MAX_COLUMNS = 1000
MAX_ROWS = 1_048_576  # Excel's own limit


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


def read(file: File, options: ReadOptions) -> Iterator[Item]:
    import openpyxl  # slow to load, and a GPU host may not have it

    # openpyxl warns of each style and validation rule that it does not keep.
    with file.open() as raw, warnings.catch_warnings(action="ignore"):
        try:
            parts = [info for info in zipfile.ZipFile(raw).infolist() if "/media/" not in info.filename]
            limits.check_expansion(file.size, sum(info.file_size for info in parts))
            with closing(openpyxl.load_workbook(raw, read_only=True, data_only=True, keep_links=False)) as book:
                yield from read_table(_rows(_choose_sheet(book.worksheets, options.sheet)), options.column)
        except TrainerError:
            raise
        except Exception:  # openpyxl has no error of its own for a damaged part
            raise TrainerError("it is damaged, or locked with a password. Save it again as xlsx or CSV.") from None


def _choose_sheet(sheets: list[Any], wanted: str | None) -> Any:
    """Never several: beside the posts there may be a sheet of those that were turned down."""
    if wanted:
        found = [sheet for sheet in sheets if sheet.title.strip().lower() == wanted.strip().lower()]
    else:
        shown = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        shown = [sheet for sheet in shown if not NOTES.fullmatch(sheet.title)] or shown
        found = [sheet for sheet in shown if any(any(row) for _, row in _rows(sheet))] or shown[:1]
    if len(found) == 1:
        return found[0]
    problem = f"it has no sheet {wanted!r}" if wanted else "it is not clear which sheet holds the posts"
    choices = ", ".join(repr(sheet.title) for sheet in found or sheets)
    raise TrainerError(f"{problem}. Name one with `--sheet`: {choices}.")


def _rows(sheet: Any) -> Iterator[tuple[int, Row]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # the size that a sheet states is often wrong
    for number, row in enumerate(sheet.iter_rows(values_only=True, max_row=MAX_ROWS), 1):
        cells = row[:MAX_COLUMNS]
        yield number, ["" if cell is None else unescape(cell) if isinstance(cell, str) else cell for cell in cells]
