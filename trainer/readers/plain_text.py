"""Plain text, cut into posts in whichever way the file shows."""

import re
from collections.abc import Iterable

from trainer.cleaning import Item
from trainer.errors import TrainerError
from trainer.read_options import ReadOptions
from trainer.readers import limits
from trainer.readers.file import File
from trainer.readers.script import is_script, read_script

PATTERNS = {
    "nul": re.compile("\0"),
    "separators": re.compile(r"^[ \t]*(?:[-=*_~]{3,}|—+|%+)[ \t]*$", re.MULTILINE),
    "numbers": re.compile(r"^(?=[ \t]*#\d)", re.MULTILINE),
    "paragraphs": re.compile(r"\n\s*\n"),
    "lines": re.compile("\n"),
}
# About 1,500 characters of continuous text: up to a blank line, else a line's end, else a space.
PASSAGE = re.compile(r".{1500,3000}?\n\n|.{1500,3000}?\n|.{1500,3000}?\s|.{1,3000}", re.DOTALL)
USUAL_LINES_PER_POST = 4
MOST_LINES_PER_POST = 15  # on average; marks that are rarer than this are strays
SAMPLE_CHARS = 1_000_000


def read(file: File, options: ReadOptions) -> Iterable[Item]:
    limits.check_size(file.size, limits.MAX_WHOLE_BYTES)
    with file.text(options.encoding) as stream:
        content = stream.read()
    split = options.split or _choose_split(content[:SAMPLE_CHARS])
    if split == "passages":
        return (Item(match[0]) for match in PASSAGE.finditer(content) if match[0].strip())
    return read_script(content) if split == "speakers" else map(Item, _cut(content, split))


def _cut(content: str, split: str) -> list[str]:
    pieces = PATTERNS[split].split(content)
    return [piece for piece in pieces if piece.strip() and not PATTERNS["separators"].fullmatch(piece.strip())]


def _choose_split(content: str) -> str:
    inner = content.strip("\0\n")
    if len(re.findall("\0+", inner)) > 1 or re.search("\0[^\0\n]", inner):  # one at a line's end is padding
        return "nul"
    if is_script(content):
        return "speakers"
    lines = len(_cut(content, "lines"))
    for split in ("separators", "numbers", "paragraphs"):
        pieces = len(_cut(content, split))
        if pieces < 2 or lines > MOST_LINES_PER_POST * pieces:
            continue
        if split == "numbers" and len(PATTERNS[split].findall(content)) < 2:
            continue
        if pieces == lines or (pieces > 2 and lines <= USUAL_LINES_PER_POST * pieces):
            return split
        raise TrainerError(
            f"it could hold {lines:,} posts, one a line, or {pieces:,} longer ones. "
            f"Say which, with `--split lines` or `--split {split}`."
        )
    return "lines"
