"""Records of no known service: a table's rows, or JSON objects."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from trainer.cleaning import Item, dropped, normalise
from trainer.readers.columns import SPEAKER_NAMES, TIME_NAMES, Record, find_column, text_column
from trainer.readers.html_text import html_to_text
from trainer.readers.marks import OPENINGS, Marks, mark_in_text
from trainer.readers.times import to_time


def read_records(entries: Iterable[Any], sample: Sequence[Record], column: str | None) -> Iterator[Item]:
    """An entry may also be a bare text."""
    text_key = text_column(sample, column) if sample else "text"
    keys = {key for record in sample for key in record} - {text_key}
    time_key, speaker_key = find_column(keys, TIME_NAMES), find_column(keys, SPEAKER_NAMES)
    is_html = 2 * sum(str(record.get(text_key)).startswith("<p>") for record in sample) > len(sample)
    mark_of = Marks(text_key).of
    for entry in entries:
        record = entry if isinstance(entry, dict) else {text_key: entry}
        text = record.get(text_key)
        if not isinstance(text, str):
            yield dropped("empty" if text is None else "not text")
        elif reason := mark_of(record) or (text.startswith(OPENINGS) and mark_in_text(text)):
            yield dropped(reason)
        else:
            speaker = record.get(speaker_key) if speaker_key else None
            yield Item(
                html_to_text(text) if is_html else text,
                to_time(record.get(time_key)) if time_key else None,
                normalise(speaker) or None if isinstance(speaker, str) else None,
            )
