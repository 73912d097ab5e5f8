"""The corpus in forms that other programs, and `bot import`, can read."""

import csv
import io
import json
from collections.abc import Callable, Sequence

from trainer.corpus import Post
from trainer.spreadsheet_text import as_cell

FIELDS = ("text", "source", "time", "speaker")


def as_record(post: Post) -> dict[str, str | None]:
    return {field: getattr(post, field) for field in FIELDS}


def _jsonl(posts: Sequence[Post]) -> str:
    return "".join(json.dumps(as_record(post), ensure_ascii=False) + "\n" for post in posts)


def _json(posts: Sequence[Post]) -> str:
    return json.dumps(list(map(as_record, posts)), ensure_ascii=False, indent=1) + "\n"


def _csv(posts: Sequence[Post]) -> str:
    out = io.StringIO()
    out.write("\ufeff")  # without it, Excel does not read the file as UTF-8
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(FIELDS)
    writer.writerows([as_cell(value or "") for value in as_record(post).values()] for post in posts)
    return out.getvalue()


EXPORTERS: dict[str, Callable[[Sequence[Post]], str]] = {"jsonl": _jsonl, "json": _json, "csv": _csv}
