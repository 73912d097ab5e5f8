"""Records of no known service: a table's rows, or JSON objects."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from trainer.cleaning import Item, dropped, normalise
from trainer.readers.columns import SPEAKER_NAMES, TIME_NAMES, Record, find_column, text_column
from trainer.readers.html_text import html_to_text
from trainer.readers.marks import OPENINGS, Marks, mark_in_text
from trainer.readers.times import to_time


@dataclass(slots=True)
class Layout:
    """Which fields hold what."""

    text: str
    time: str | None = None
    speaker: str | None = None
    is_html: bool = False
    _marks: Marks = field(init=False)

    def __post_init__(self) -> None:
        self._marks = Marks(self.text)

    def to_item(self, entry: Any) -> Item:
        """An entry may also be a bare text."""
        record = entry if isinstance(entry, dict) else {self.text: entry}
        text = record.get(self.text)
        if not isinstance(text, str):
            return dropped("empty" if text is None else "not text")
        if reason := self._marks.of(record) or (text.startswith(OPENINGS) and mark_in_text(text)):
            return dropped(reason)
        speaker = record.get(self.speaker)
        return Item(
            html_to_text(text) if self.is_html else text,
            to_time(record.get(self.time)),
            normalise(speaker) or None if isinstance(speaker, str) else None,
        )


def read_records(entries: Iterable[Any], sample: Sequence[Record], column: str | None) -> Iterator[Item]:
    text = text_column(sample, column) if sample else "text"
    keys = dict.fromkeys(key for record in sample for key in record if key != text)
    is_html = 2 * sum(str(record.get(text)).startswith("<p>") for record in sample) > len(sample)
    return map(Layout(text, find_column(keys, TIME_NAMES), find_column(keys, SPEAKER_NAMES), is_html).to_item, entries)
