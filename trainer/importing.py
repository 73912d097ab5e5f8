"""Adds clean items to the corpus, and accounts for those that it leaves out."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from trainer.cleaning import Item
from trainer.corpus import Post, read_corpus, write_corpus

EXAMPLES = 3
KEPT = "kept"

type Ban = Callable[[str], str | None]
"""Gives the reason for which a text may be neither imported nor shown, if there is one."""


@dataclass
class Report:
    added: int = 0
    total: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=dict)  # by reason, and under KEPT


def add_posts(
    corpus: Path,
    sources: Iterable[tuple[str, Sequence[Item]]],
    report: Report,
    bans: Sequence[Ban] = (),
    *,
    dry_run: bool = False,
) -> None:
    """All of them or, if reading one fails, none. The counts are added to `report`."""
    posts = read_corpus(corpus)
    before = len(posts)
    known = {post.text for post in posts}

    def banned(text: str) -> str | None:
        return next(filter(None, (ban(text) for ban in bans)), None)

    for name, items in sources:
        source = name.encode(errors="replace").decode()  # a file's name need not be valid UTF-8
        for item in items:
            text = item.text
            if reason := item.dropped or ("repeat" if text in known else bans and banned(text)):
                report.dropped[reason] += 1
                examples = report.examples.setdefault(reason, [])
                if text and len(examples) < EXAMPLES and text not in examples and not banned(text):
                    examples.append(text)
            else:
                known.add(text)
                posts.append(Post(text, source, item.time, item.speaker))
    if len(posts) > before:
        report.examples.setdefault(KEPT, [post.text for post in posts[before : before + EXAMPLES]])
        if not dry_run:
            write_corpus(corpus, posts)
    report.added += len(posts) - before
    report.total = len(posts)
