"""Opens queue.db, brings its schema up to date, and turns SQLite's errors into advice."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from bot.errors import BotError
from bot.queue.migrations import migrations

BUSY_SECONDS = 30


@contextmanager
def open_database(path: Path, *, create: bool = False) -> Iterator[Database]:
    if not create and not path.exists():
        raise BotError(f"There is no queue at {path}. Run `bot init`, or name the bot's folder with `bot --home DIR`.")
    try:
        # With no isolation level, a write outside `transaction` commits at once instead of opening one unseen.
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
            db = Database(connection, execute_plugins=False)
            # With less than EXTRA, a power cut can undo the commit that says a post is being sent.
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA foreign_keys = ON")
            _migrate(db, path, create)
            yield db
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise _damaged(path, str(error)) from None
            case sqlite3.SQLITE_BUSY:
                raise BotError(f"{path} is locked by another program. Close it, and try again.") from None
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                raise BotError(f"Cannot use {path}: {error}. Check the disk space and the file's owner.") from None
        raise


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """Takes the write lock first: SQLite does not wait for a lock that a reader asks for later. May be nested."""
    if db.conn.in_transaction:
        yield
        return
    db.conn.execute("BEGIN IMMEDIATE")
    with db.conn:
        yield


def _migrate(db: Database, path: Path, create: bool) -> None:
    tables = db.table_names()
    if "posts" not in tables and (tables or not create):
        raise _damaged(path, "it has no table of posts")
    with Database(memory=True, execute_plugins=False) as blank:
        known = {migration.name for migration in migrations.pending(blank)}
    applied = {migration.name for migration in migrations.applied(db)}
    if applied - known:
        raise BotError(f"{path} was written by a newer release. Upgrade confessions-bot.")
    if known - applied:
        with transaction(db):
            migrations.apply(db)


def _damaged(path: Path, cause: str) -> BotError:
    return BotError(
        f"{path} is damaged ({cause}). Run `bot restore BACKUP`, or move it away and run `bot init` and `bot refill`."
    )
