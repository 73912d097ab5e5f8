"""Posts from X, as its archive and its API give them."""

import html
import re
from datetime import datetime
from typing import Any

from trainer.cleaning import Item, dropped
from trainer.readers.columns import Record
from trainer.readers.marks import Marks
from trainer.readers.services.service import Export, Service
from trainer.readers.times import to_time

POSTS = r"(^|/)(tweets?(-part\d+)?|js/tweets/\d+_\d+)\.js$"
MARKS = Marks("full_text")


def recognises(record: Record) -> bool:
    tweet = _unwrapped(record)
    return bool({"full_text", "text"} & tweet.keys() and {"id_str", "edit_history_tweet_ids"} & tweet.keys())


def id_of(record: Record) -> str:
    tweet = _unwrapped(record)
    return str(tweet.get("id_str") or tweet.get("id") or "")


def to_item(record: Record) -> Item:
    tweet = _unwrapped(record)
    text = tweet.get("full_text") or tweet.get("text")
    if not isinstance(text, str):
        return dropped("empty")
    if reason := "repost" if text.startswith("RT @") else MARKS.of(tweet) or _mark(tweet):
        return dropped(reason)
    text = html.unescape(text)
    if isinstance(entities := tweet.get("entities"), dict):
        text = expanded(expanded(text, entities.get("media"), "url", None), entities.get("urls"), "url", "expanded_url")
    return Item(text, _time(tweet.get("created_at")))


def expanded(text: str, links: Any, short_key: str, long_key: str | None) -> str:
    """Puts back each link that X shortened. Without `long_key` it is removed, as X added it for a picture."""
    for link in links if isinstance(links, list) else ():
        if isinstance(link, dict) and (short := link.get(short_key)):
            text = text.replace(str(short), str(link.get(long_key) or short) if long_key else "")
    return text


def _unwrapped(record: Record) -> Record:
    return tweet if isinstance(tweet := record.get("tweet"), dict) else record


def _mark(tweet: Record) -> str | None:
    match tweet:
        case {"user": {"protected": True}}:
            return "private"
        case {"referenced_tweets": [*_, {"type": "replied_to"}] | [{"type": "replied_to"}, *_]}:
            return "reply"
        case {"edit_info": {"initial": {"editTweetIds": [_, *_, latest]}}} if latest != id_of(tweet):
            return "removed"  # an edit replaced it
    return None


def _time(value: Any) -> str | None:
    try:
        return to_time(datetime.strptime(str(value), "%a %b %d %H:%M:%S %z %Y"))
    except ValueError:
        return to_time(value)


SERVICE = Service(
    recognises,
    to_item,
    Export(
        re.compile(rf"{POSTS}|(^|/)(Your archive\.html|data/(account|manifest)\.js|data/\w+_media/.*)$"),
        re.compile(POSTS),
        "it is an X archive without data/tweets.js. If the download has several parts, give the one that has it.",
    ),
)
