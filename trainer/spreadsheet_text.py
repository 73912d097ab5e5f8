"""Keeps a spreadsheet from running a post as a formula."""

import re

FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def as_cell(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """Undoes `as_cell`."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
