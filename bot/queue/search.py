"""Finds posts by their words and their model, a page at a time."""

import json
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from sqlite_utils import Database

from bot.queue.posts import Post, select_posts

LATEST_TRIED = "tried_at DESC"


@dataclass(frozen=True)
class Search:
    words: str = ""  # all must be there, in any case. "#123" stands for a post's number.
    model: str = ""

    def ids(self, db: Database, where: str, order: str) -> list[int]:
        """Of the posts that match, and for which the SQL condition holds."""
        tests = [_test(word) for word in unicodedata.normalize("NFC", self.words).split()]
        tests += [("+model = ?", [self.model])] if self.model else []  # +: not by its index, which has no order
        conditions = " AND ".join([where, *(condition for condition, _ in tests)])
        table = "posts NOT INDEXED" if self.words else "posts"  # every text is read anyway, and faster in its own order
        # As one JSON array, 50,000 ids arrive several times as fast as they do row by row.
        query = f"SELECT json_group_array(id) FROM (SELECT id FROM {table} WHERE {conditions} ORDER BY {order})"
        return list(json.loads(db.execute(query, [value for _, values in tests for value in values]).fetchone()[0]))


def posts_with_ids(db: Database, ids: Sequence[int]) -> list[Post]:
    """In the order given."""
    posts = select_posts(db, "WHERE id IN (SELECT value FROM json_each(:ids))", ids=json.dumps(ids))
    by_id = {post.id: post for post in posts}
    return [by_id[post_id] for post_id in ids]


def known_texts(db: Database, texts: Sequence[str]) -> set[str]:
    """Those of the texts that the queue holds or has sent."""
    query = f"SELECT text FROM posts WHERE +state != 'dropped' AND text IN ({', '.join('?' * len(texts))})"
    return {text for (text,) in db.execute(query, texts)}


def model_names(db: Database) -> list[str]:
    return [name for (name,) in db.execute("SELECT DISTINCT model FROM posts ORDER BY model")]


def _test(word: str) -> tuple[str, list[str]]:
    if word.startswith("#") and word[1:].isdecimal():
        return "number = ?", [word[1:]]
    if word.isascii() and not set(word) & set("%_'"):
        return "text LIKE ?", [f"%{word}%"]
    # LIKE knows the case of English letters only. GLOB is slow if it starts with a choice, so that one is spelt out.
    rest = "".join(_one_of(_forms(character)) for character in word[1:])
    patterns = [f"*{_one_of(first)}{rest}*" for first in _forms(word[0])]
    return f"({' OR '.join(['text GLOB ?'] * len(patterns))})", patterns


def _forms(character: str) -> str:
    if character in "'’":
        return "'’"
    return "".join({form for form in (character, character.lower(), character.upper()) if len(form) == 1})


def _one_of(characters: str) -> str:
    return f"[{characters}]" if len(characters) > 1 or characters in "*?[" else characters
