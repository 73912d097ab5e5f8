"""Reddit's submissions, from a dump or a listing. A post is its title, a blank line and its text."""

import html

from trainer.cleaning import Item, dropped
from trainer.readers.columns import Record
from trainer.readers.marks import mark_in_text
from trainer.readers.services.service import Service
from trainer.readers.times import to_time

REMOVED = ("removed_by_category", "removed_by", "banned_by", "removed", "spam")
BLANK_PARAGRAPH = "&#x200B;"  # Reddit's editor writes this, and then it is escaped again


def recognises(record: Record) -> bool:
    entry = _unwrapped(record)
    return "selftext" in entry or (entry.keys() >= {"subreddit", "body"} and "title" not in entry)


def to_item(record: Record) -> Item:
    entry = _unwrapped(record)
    parts = [part for key in ("title", "selftext") if isinstance(part := entry.get(key), str)]
    if record.get("kind") == "t4" or entry.get("subreddit_type") == "private":
        return dropped("private")
    if "title" not in entry:
        return dropped("reply")
    match entry:
        case {"_meta": {"was_deleted_later": True}} | {"title": "[deleted by user]"}:
            return dropped("removed")
    if any(map(entry.get, REMOVED)) or "removed" in map(mark_in_text, parts):
        return dropped("removed")
    if entry.get("crosspost_parent"):
        return dropped("repost")
    text = "\n\n".join(html.unescape(part).replace(BLANK_PARAGRAPH, "").strip() for part in parts)
    return Item(text, to_time(entry.get("created_utc")))


def _unwrapped(record: Record) -> Record:
    return data if "kind" in record and isinstance(data := record.get("data"), dict) else record


SERVICE = Service(recognises, to_item)
