"""Which column of a table, or field of a record, holds what."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from trainer.errors import TrainerError

type Record = dict[str, Any]

SAMPLE = 1000  # the entries from which a file's layout is judged
TEXT_NAMES = {
    *("text", "full_text", "message", "post", "post_text", "confession", "confession_text", "body", "content"),
    *("tweet", "line", "dialogue", "speech", "posts", "confessions"),
}
TIME_NAMES = (
    *("created_time", "created_at", "created_utc", "created", "published", "published_at", "posted_at"),
    *("timestamp", "datetime", "date", "submitted_at", "completion_time", "time"),
)
SPEAKER_NAMES = ("speaker", "character", "speaker_name", "character_name")
# These can read like prose, but are never the post.
OTHER_NAMES = {*TIME_NAMES, *SPEAKER_NAMES, "story", "name", "full_name", "author", "email", "address", "location"}
LINK = re.compile(r"(?<!\S)\S*(://|@)\S*")
WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]{2}|[^\W\d_]+")  # two characters where there are no spaces
PROSE_WORDS = 3


def plain(name: str) -> str:
    """'Created At', 'createdAt' and 'created_at' are one name."""
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", "_", name).strip("_").lower()


def find_column(keys: Collection[str], names: Iterable[str]) -> str | None:
    by_name = {plain(key): key for key in keys}
    return next((by_name[name] for name in names if name in by_name), None)


def text_column(sample: Sequence[Record], wanted: str | None) -> str:
    """The one that was asked for, or else the only plausible one."""
    texts: dict[str, list[str]] = defaultdict(list)
    for record in sample:
        for key, value in record.items():
            if isinstance(value, str) and value.strip():
                texts[key].append(value)
    if not texts:
        raise TrainerError("no column or field of it holds text. Check that it is the right file.")
    if wanted is None:
        found = _plausible(texts, alone=all(len(record) == 1 for record in sample))
    else:
        found = [wanted] if wanted in texts else [key for key in texts if plain(key) == plain(wanted)]
    if len(found) == 1:
        return found[0]
    problem = f"it has no text column {wanted!r}" if wanted else "it is not clear which column holds the posts"
    choices = ", ".join(repr(key[:200]) for key in (found or list(texts))[:20])
    raise TrainerError(f"{problem}. Name one with `--column`: {choices}.")


def is_prose(values: Sequence[str]) -> bool:
    joined = LINK.sub("", " ".join(value[:200] for value in values))
    words = WORD.findall(joined)
    return len(words) >= PROSE_WORDS * len(values) and sum(map(len, words)) > len(joined) / 2


def _plausible(texts: dict[str, list[str]], alone: bool) -> list[str]:
    named = [key for key in texts if plain(key) in TEXT_NAMES and any(map(WORD.search, texts[key]))]
    prose = [key for key in texts if plain(key) not in OTHER_NAMES and is_prose(texts[key])]
    # The answers to a multiple-choice question repeat.
    prose = [key for key in prose if 2 * len(set(texts[key])) > len(texts[key])] or prose
    return [key for key in named if key in prose] or prose + named or (list(texts) if alone else [])
