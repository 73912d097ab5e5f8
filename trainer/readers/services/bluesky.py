"""Bluesky's records: bare, from listRecords, or in a feed."""

from trainer.cleaning import Item, dropped
from trainer.readers.columns import Record
from trainer.readers.services.service import Service
from trainer.readers.times import to_time


def recognises(record: Record) -> bool:
    return str(_unwrapped(record).get("$type")).startswith(("app.bsky.", "chat.bsky."))


def to_item(record: Record) -> Item:
    value = _unwrapped(record)
    kind, text = value.get("$type"), value.get("text")
    if kind == "app.bsky.feed.repost" or "reasonRepost" in str(record.get("reason")):
        return dropped("repost")
    if kind != "app.bsky.feed.post":
        return dropped("private" if str(kind).startswith("chat.") else "not a post")
    if value.get("reply"):
        return dropped("reply")
    return Item(text, to_time(value.get("createdAt"))) if isinstance(text, str) else dropped("empty")


def _unwrapped(record: Record) -> Record:
    match record:
        case {"value": dict(value)} | {"record": dict(value)} | {"post": {"record": dict(value)}}:
            return value
    return record


SERVICE = Service(recognises, to_item)
