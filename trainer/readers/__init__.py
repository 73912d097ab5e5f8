"""Turns a file of posts into clean items. A reader's TrainerError completes "Cannot read FILE: ..."."""

import json
import mimetypes
import re
from dataclasses import dataclass
from pathlib import Path

from trainer.cleaning import Item, clean
from trainer.errors import TrainerError
from trainer.readers.json_records import read_json
from trainer.readers.plain_text import read_plain_text

MAX_FILE_BYTES = 200_000_000
JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
LOOKS_LIKE_JSON = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*"[^\n]*"\s*[,\]]')


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    column: str | None = None
    split: str | None = None


def read_file(path: Path, options: ReadOptions) -> list[Item]:
    """At least one of the items is a post."""
    try:
        content = _text_of(path, options.encoding)
        if path.suffix.lower() in JSON_SUFFIXES or (LOOKS_LIKE_JSON.match(content) and not options.split):
            items = clean(read_json(content, options.column))
        else:
            items = clean(read_plain_text(content, options.split))
        if all(item.dropped for item in items):
            reasons = ", ".join(sorted({item.dropped for item in items if item.dropped})) or "nothing"
            raise TrainerError(f"it holds no posts (found: {reasons}). Check that it is the right file.")
    except TrainerError as error:
        raise TrainerError(f"Cannot read {path}: {error}") from None
    return items


def _text_of(path: Path, encoding: str | None) -> str:
    kind, packing = mimetypes.MimeTypes().guess_type(path.name)
    if path.suffix.lower() not in JSON_SUFFIXES and (packing or kind not in {None, "text/plain", "text/markdown"}):
        raise TrainerError(f"its type is {packing or kind}. Give the posts as plain text, JSON or JSON Lines.")
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise TrainerError(f"it is over {MAX_FILE_BYTES // 10**6} MB. Split it into smaller files.")
    try:
        content = data.decode(encoding or json.detect_encoding(data))
    except LookupError:
        raise TrainerError(f"{encoding} is not a known encoding. Try utf-8, cp1252 or mac-roman.") from None
    except UnicodeError:
        raise TrainerError(
            f"it is not {encoding or 'UTF-8'} text. Name its encoding, such as `--encoding cp1252`, "
            "or save it again as UTF-8."
        ) from None
    content = content.removeprefix("\ufeff")
    if not content.strip():
        raise TrainerError("it is empty. Check that it was saved or downloaded whole.")
    return content
