"""Plain text, cut into posts in whichever way the file shows."""

import re

from trainer.cleaning import Item
from trainer.errors import TrainerError

SPLITS = {
    "nul": re.compile("\0"),
    "separators": re.compile(r"^[ \t]*(?:[-=*_~]{3,}|—+|%+)[ \t]*$", re.MULTILINE),
    "numbers": re.compile(r"^(?=[ \t]*#\d)", re.MULTILINE),
    "paragraphs": re.compile(r"\n\s*\n"),
    "lines": re.compile("\n"),
}
USUAL_LINES_PER_POST = 4
MOST_LINES_PER_POST = 15  # on average; marks that are rarer than this are strays


def read_plain_text(content: str, split: str | None) -> list[Item]:
    content = re.sub("\r\n?", "\n", content)
    return [Item(piece) for piece in _cut(content, split or _choose_split(content))]


def _cut(content: str, split: str) -> list[str]:
    pieces = SPLITS[split].split(content)
    return [piece for piece in pieces if piece.strip() and not SPLITS["separators"].fullmatch(piece.strip())]


def _choose_split(content: str) -> str:
    if "\0" in content.strip("\0\n"):
        return "nul"
    lines = len(_cut(content, "lines"))
    for split in ("separators", "numbers", "paragraphs"):
        pieces = len(_cut(content, split))
        if pieces < 2 or lines > MOST_LINES_PER_POST * pieces:
            continue
        if split == "numbers" and len(SPLITS[split].findall(content)) < 2:
            continue
        if pieces == lines or (pieces > 2 and lines <= USUAL_LINES_PER_POST * pieces):
            return split
        raise TrainerError(
            f"it could hold {lines:,} posts, one a line, or {pieces:,} longer ones. "
            f"Say which, with `--split lines` or `--split {split}`."
        )
    return "lines"
