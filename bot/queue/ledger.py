"""A second record of every send, beside queue.db. It is only appended to, so it outlasts an old copy of the queue."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from bot.files import FORMAT, append_record, read_records

NAME = "sent.jsonl"


def record(db: Database, post: Mapping[str, Any]) -> None:
    """Call inside the transaction that makes the move."""
    before = _size(db)
    after = append_record(_path(db), format=FORMAT, **post)
    db.conn.execute("UPDATE ledger SET known_bytes = ? WHERE known_bytes = ?", [after, before])


def unknown_bytes(db: Database) -> int:
    """Above 0, the queue is behind the ledger. Below 0, the ledger has been lost or cut."""
    return _size(db) - int(db.execute("SELECT known_bytes FROM ledger").fetchone()[0])


def latest_records(db: Database) -> list[dict[str, Any]]:
    """The last word on each post."""
    latest = {}
    for entry in read_records(_path(db)):
        match entry:
            case {"id": int(post_id), "number": int(number), "text": str(), "state": str()}:
                latest[post_id, number] = entry
    return list(latest.values())


def mark_known(db: Database) -> None:
    db.conn.execute("UPDATE ledger SET known_bytes = ?", [_size(db)])


def _size(db: Database) -> int:
    path = _path(db)
    return path.stat().st_size if path.exists() else 0


def _path(db: Database) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2]).with_name(NAME)
