"""JSON and JSON Lines: a list of texts, or of records with a text field."""

import json
import re
from collections import Counter
from typing import Any

from trainer.cleaning import Item
from trainer.errors import TrainerError

Record = dict[str, Any]

LIST_KEYS = ("data", "posts", "confessions", "items", "results")
TEXT_KEYS = {"text", "full_text", "message", "post", "confession", "body", "content"}
# Fields that the common APIs and scrapers set on what is not a public post of the page's own.
MARKS = {
    "private": {"private", "is_private", "is_hidden", "recipient", "recipient_id", "sender_name", "sender_id"},
    "removed": {"deleted", "is_deleted", "deleted_at", "removed", "removed_by_category"},
    "reply": {"reply", "is_reply", "parent_id", "in_reply_to_id", "in_reply_to_status_id", "in_reply_to_user_id"},
    "repost": {"reblog", "retweeted_status", "is_retweet"},
}
SPACE = re.compile(r"\s*")


def read_json(content: str, column: str | None) -> list[Item]:
    entries = [entry for document in _documents(content) for entry in _entries(document)]
    records = [entry for entry in entries if isinstance(entry, dict)]
    key = _text_key(records, column) if records else ""
    items = []
    for entry in entries:
        text, mark = (entry.get(key), _mark(entry)) if isinstance(entry, dict) else (entry, None)
        if not isinstance(text, str):
            items.append(Item("", "empty" if text is None else "not text"))
        elif text in {"[removed]", "[deleted]"}:
            items.append(Item(text, "removed"))
        else:
            items.append(Item(text, mark or ("repost" if text.startswith("RT @") else None)))
    if sum(item.text.startswith("<p>") for item in items) > len(items) / 2:
        raise TrainerError("its posts are HTML. Give them as plain text.")
    return items


def _documents(content: str) -> list[Any]:
    """One document for JSON, one a line for JSON Lines."""
    decoder, documents, position = json.JSONDecoder(strict=False), [], 0
    try:
        while (gap := SPACE.match(content, position)) and gap.end() < len(content):
            document, position = decoder.raw_decode(content, gap.end())
            documents.append(document)
    except json.JSONDecodeError as error:
        cut_off = error.msg.startswith("Unterminated") or not content[error.pos :].strip()
        raise TrainerError(
            f"the JSON is {'cut off' if cut_off else 'broken'} at line {error.lineno}, column {error.colno} "
            f"({error.msg.removesuffix(' starting at')}). Mend that place, or download the file again."
        ) from None
    except (RecursionError, ValueError):
        raise TrainerError("the JSON is nested too deeply or holds a huge number. Give a list of posts.") from None
    return documents


def _entries(document: Any) -> list[Any]:
    if isinstance(document, dict) and not any(isinstance(document.get(key), str) for key in TEXT_KEYS):
        for key in LIST_KEYS:
            if isinstance(document.get(key), list):
                return list(document[key])
    return document if isinstance(document, list) else [document]


def _text_key(records: list[Record], column: str | None) -> str:
    fields = Counter(key for record in records for key, value in record.items() if isinstance(value, str))
    if column is not None and column in fields:
        return column
    named = [key for key in fields if key.strip().lower() in TEXT_KEYS]
    if column is None and len(named or fields) == 1 and (named or all(len(record) == 1 for record in records)):
        return (named or list(fields))[0]
    if not fields:
        raise TrainerError("its records have no text field. Give a list of texts, or of records with a `text`.")
    problem = f"it has no text field {column!r}" if column else "it is not clear which field holds the posts"
    choices = ", ".join(repr(key) for key, _ in fields.most_common(12))
    raise TrainerError(f"{problem}. Name one with `--column`: {choices}.")


def _mark(record: Record) -> str | None:
    if str(record.get("visibility") or "public").lower() not in {"public", "unlisted"}:
        return "private"
    if record.get("is_published") is False:
        return "private"
    return next((reason for reason, keys in MARKS.items() if any(record.get(key) for key in keys)), None)
