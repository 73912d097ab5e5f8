"""Mastodon: the activities in an archive's outbox.json, and the statuses of its API."""

import re

from trainer.cleaning import Item, dropped
from trainer.readers.columns import Record
from trainer.readers.html_text import html_to_text
from trainer.readers.services.service import Export, Service
from trainer.readers.times import to_time

# The three spellings that ActivityPub allows: https://www.w3.org/TR/activitypub/#public-addressing
EVERYONE = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")


def recognises(record: Record) -> bool:
    is_activity = record.get("type") in ("Create", "Announce") and "object" in record
    return is_activity or record.get("type") == "Note" or record.keys() >= {"content", "visibility", "account"}


def to_item(record: Record) -> Item:
    match record:
        case {"type": "Announce"} | {"reblog": dict()}:
            return dropped("repost")
        case {"type": "Create", "object": dict(note)} | ({"type": "Note"} as note):
            is_public = _is_for_everyone(note if note.keys() & {"to", "cc"} else record)
            parent, time = note.get("inReplyTo"), note.get("published") or record.get("published")
        case {"visibility": visibility} as note:
            is_public = visibility in ("public", "unlisted") and not note.get("local_only")
            parent, time = note.get("in_reply_to_id"), note.get("created_at")
        case _:
            return dropped("not a post")
    if not is_public or parent:
        return dropped("reply" if is_public else "private")
    content = note.get("content")
    return Item(html_to_text(content), to_time(time)) if isinstance(content, str) else dropped("empty")


def _is_for_everyone(note: Record) -> bool:
    fields = [note.get("to"), note.get("cc")]
    return any(each in EVERYONE for field in fields for each in (field if isinstance(field, list) else [field]))


SERVICE = Service(
    recognises,
    to_item,
    Export(
        re.compile(r"(^|/)(outbox|actor)\.json$"),
        re.compile(r"(^|/)outbox\.json$"),
        "it is a Mastodon archive without outbox.json. Request the archive again.",
    ),
)
