"""What `import` and `scrape` share: the texts that may not come in, and the report."""

import sqlite3
from contextlib import closing

from bot.cli.context import one_line
from bot.errors import BotError
from bot.home import Home
from trainer.cleaning import Item, clean
from trainer.importing import KEPT, Ban, Report
lazy from trainer.forgotten import Forgotten

EXAMPLE_CHARS = 70
BUSY_SECONDS = 30


def bans(home: Home) -> list[Ban]:
    found: list[Ban] = []
    if own := _own_posts(home):
        found.append(lambda text: "the bot's own" if _squeezed(text) in own else None)
    if home.forgotten.exists():
        forgotten = Forgotten.read(home.forgotten)
        found.append(lambda text: "forgotten" if forgotten.is_copied_by(text) else None)
    return found


def _own_posts(home: Home) -> set[str]:
    """All that was ever sent, with and without its template, as an import would have cleaned it."""
    if not home.queue.exists():
        return set()
    try:
        # Not through bot.queue, which takes as long to load as 5 MB of posts take to import.
        with closing(sqlite3.connect(home.queue, timeout=BUSY_SECONDS)) as db:
            sent = db.execute("SELECT message, text FROM posts WHERE message IS NOT NULL").fetchall()
    except sqlite3.DatabaseError as error:
        raise BotError(f"Cannot read the bot's own posts from {home.queue}: {error}. Run `bot status`.") from None
    return {_squeezed(clean([Item(text)])[0].text) for texts in sent for text in texts}


def _squeezed(text: str) -> str:
    """A service may lay out lines its own way, and change an emoji's variation selector."""
    return "".join(text.split()).replace("\ufe0f", "")


def describe(report: Report, *, dry_run: bool = False) -> str:
    added, holds = ("Would add", "would hold") if dry_run else ("Added", "holds")
    lines = [f"{added} {count_posts(report.added)}. The corpus {holds} {report.total:,}."]
    lines += map(example, report.examples.get(KEPT, []))
    for reason, count in report.dropped.most_common():
        lines += [f"Dropped {count:,}: {reason}", *map(example, report.examples[reason])]
    return "\n".join(lines)


def report_as_json(report: Report) -> dict[str, object]:
    examples = {reason: texts for reason, texts in report.examples.items() if texts}
    return {"added": report.added, "total": report.total, "dropped": report.dropped, "examples": examples}


def count_posts(count: int) -> str:
    return f"{count:,} post{'' if count == 1 else 's'}"


def example(text: str) -> str:
    return f"    {one_line(text[:EXAMPLE_CHARS])}{'…' if len(text) > EXAMPLE_CHARS else ''}"
