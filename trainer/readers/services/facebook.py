"""Facebook's "Download your information". The Graph API's posts are plain records, and need no reader."""

import re

from trainer.cleaning import Item, dropped
from trainer.readers.columns import Record
from trainer.readers.services.service import Export, Service
from trainer.readers.times import to_time

POSTS = r"(^|/)(profile|your)_posts(__check_ins__photos_and_videos)?(_\d+)?\.json$"
# The export has no field for these, only the English sentence that it shows above a post.
TITLES = {
    "repost": re.compile(r" shared (a (post|memory)|.+'s (post|photo|video))\b"),
    "private": re.compile(r" (wrote on .+'s (timeline|profile)|(posted in|to the group:) .+)"),
}
MAX_TITLE_CHARS = 300


def recognises(record: Record) -> bool:
    return "timestamp" in record and isinstance(record.get("data"), list)


def to_item(record: Record) -> Item:
    title = str(record.get("title"))[:MAX_TITLE_CHARS]
    if reason := next((reason for reason, pattern in TITLES.items() if pattern.search(title)), None):
        return dropped(reason)
    for part in record["data"] if recognises(record) else ():
        match part:
            case {"post": str(text)}:
                return Item(_repaired(text), to_time(record["timestamp"]))
    return dropped("empty")


def _repaired(text: str) -> str:
    """The export escapes each byte of UTF-8 as if it were a character."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


SERVICE = Service(
    recognises,
    to_item,
    Export(
        re.compile(rf"{POSTS}|activity_across_facebook/|your_facebook_activity/|(^|/)messages/inbox/"),
        re.compile(POSTS),
        "it is an export from Meta with no Facebook posts in JSON. If the download has several parts, give the one "
        "with the posts folder. Otherwise ask for it again, with Posts ticked and JSON as the format.",
    ),
)
