"""corpus.jsonl: one real post a line, in the order imported."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from trainer.atomic import replace_file
from trainer.errors import TrainerError

FORMAT = 1


@dataclass(slots=True)
class Post:
    text: str
    source: str
    time: str | None = None  # ISO 8601, or as the source wrote it
    speaker: str | None = None
    format: int = FORMAT


def read_corpus(path: Path) -> list[Post]:
    """A missing file is an empty corpus."""
    if not path.exists():
        return []
    with path.open("rb") as file:
        return [_parse(line, path, number) for number, line in enumerate(file, 1) if line.strip()]


def read_posts(path: Path) -> list[Post]:
    """The posts to learn from. There is at least one."""
    posts = read_corpus(path)
    if not posts:
        raise TrainerError(f"The corpus {path} is empty. Add posts with `bot import FILE`.")
    return posts


def read_texts(path: Path) -> list[str]:
    return [post.text for post in read_posts(path)]


def speakers_of(posts: Sequence[Post]) -> dict[str, str]:
    """By text, which no two posts of a corpus share."""
    return {post.text: post.speaker for post in posts if post.speaker}


def write_corpus(path: Path, posts: Sequence[Post]) -> None:
    import msgspec  # four times as fast as json. A GPU host, which only reads, may not have it.

    replace_file(path, msgspec.json.Encoder().encode_lines(posts))


def _parse(line: bytes, path: Path, number: int) -> Post:
    try:
        row = json.loads(line.decode())
    except (ValueError, RecursionError):
        row = None
    match row:
        case {"format": int(version)} if version > FORMAT:
            raise TrainerError(f"{path} was written by a newer release. Upgrade confessions-bot.")
        case {"format": int(), "text": str(text), "source": str(source)} if text and "\0" not in text:
            time, speaker = row.get("time"), row.get("speaker")
            if isinstance(time or "", str) and isinstance(speaker or "", str):
                return Post(text, source, time, speaker)
    raise TrainerError(
        f"{path} is damaged at line {number}. Remove that line, or move the file away and `bot import` your posts."
    )
