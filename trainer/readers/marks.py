"""What APIs, scrapers and moderators write on an entry that is not a public post of the page's own."""

from collections.abc import Callable
from typing import Any

from trainer.readers.columns import Record, plain

NO = {"", "0", "0.0", "false", "no", "n", "none", "null", "nan", "n/a", "-", "falsch", "faux", "falso", "nein", "non"}
PUBLIC = {"", "public", "unlisted", "everyone", "open", "visible"}
STATES = {
    **dict.fromkeys(["private", "direct", "dm", "direct_message", "hidden", "draft", "pending"], "private"),
    **dict.fromkeys(["deleted", "removed", "rejected", "declined", "denied", "trash", "spam"], "removed"),
    **dict.fromkeys(["reply", "comment"], "reply"),
    **dict.fromkeys(["repost", "retweet", "reblog"], "repost"),
}
OPENINGS = ("RT @", "[removed]", "[deleted]", "[ Removed by ")

type Test = Callable[[Any], str | None]


def mark_in_text(text: str) -> str | None:
    if text.startswith("RT @"):
        return "repost"
    return "removed" if text.startswith(OPENINGS) and text.rstrip().endswith("]") else None


def _is_set(value: Any) -> bool:
    return value.strip().lower() not in NO if isinstance(value, str) else bool(value)


def _if_set(reason: str) -> Test:
    return lambda value: reason if _is_set(value) else None


def _if_refused(value: Any) -> str | None:
    return None if value in (None, "") or _is_set(value) else "private"


def _by_audience(value: Any) -> str | None:
    audience = value.get("value") if isinstance(value, dict) else value  # the Graph API's is an object
    return None if str(audience or "").strip().lower() in PUBLIC else "private"


TESTS: dict[str, Test] = {
    name: test
    for names, test in [
        ("private hidden draft direct recipient recipient_id sender_name sender_id", _if_set("private")),
        ("deleted deleted_at removed removed_at removed_by_category rejected", _if_set("removed")),
        ("reply parent_id in_reply_to in_reply_to_id in_reply_to_status_id in_reply_to_user_id", _if_set("reply")),
        ("repost reblog retweet retweeted_status retweeted_status_id", _if_set("repost")),
        ("published public approved", _if_refused),
        ("visibility privacy audience", _by_audience),
        ("status state type", lambda value: STATES.get(plain(value)) if isinstance(value, str) else None),
        ("to", lambda value: "private" if isinstance(value, dict) else None),  # a message in a Page's inbox
    ]
    for name in names.split()
}


class Marks:
    """Looks each field's name up once, since a file may have a million records with the same few."""

    def __init__(self, text_key: str) -> None:
        self._seen = {text_key}
        self._tests: list[tuple[str, Test]] = []

    def of(self, record: Record) -> str | None:
        if not self._seen.issuperset(record):
            for key in sorted(record.keys() - self._seen):
                self._seen.add(key)
                if test := TESTS.get(plain(key).removeprefix("is_")):
                    self._tests.append((key, test))
        for key, test in self._tests:
            if reason := test(record.get(key)):
                return reason
        return None
