"""What a person can say about a file that the readers will not guess."""

from dataclasses import dataclass

SPLITS = ("lines", "paragraphs", "separators", "numbers", "nul", "speakers", "passages")


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    encoding: str | None = None
    column: str | None = None
    sheet: str | None = None
    split: str | None = None
