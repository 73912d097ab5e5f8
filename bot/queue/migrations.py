"""The schema of queue.db. A released migration never changes; add another. Times are Unix seconds."""

from sqlite_utils import Database
from sqlite_utils.migrations import Migrations

migrations = Migrations("queue")


@migrations()
def m001_posts_events_schedule(db: Database) -> None:
    db.execute("""
        CREATE TABLE posts (
            id INTEGER PRIMARY KEY,
            position INTEGER NOT NULL,
            number INTEGER NOT NULL,
            text TEXT NOT NULL,
            model TEXT NOT NULL,
            state TEXT NOT NULL
                CHECK (state IN ('held', 'queued', 'sending', 'posted', 'failed', 'uncertain', 'dropped')),
            reason TEXT NOT NULL,
            by_person INTEGER NOT NULL,
            message TEXT
        )""")
    db.execute("CREATE INDEX posts_by_state ON posts (state, position)")
    db.execute("""
        CREATE TABLE events (
            id INTEGER PRIMARY KEY,
            post_id INTEGER NOT NULL REFERENCES posts,
            time REAL NOT NULL,
            old_state TEXT,
            new_state TEXT NOT NULL,
            reason TEXT NOT NULL
        )""")
    db.execute("""
        CREATE TABLE schedule (
            id INTEGER PRIMARY KEY CHECK (id = 1),
            last_slot REAL,
            next_due REAL,
            interval_seconds REAL,
            failures INTEGER NOT NULL DEFAULT 0,
            problem TEXT,
            halted INTEGER NOT NULL DEFAULT 0
        )""")
    db.execute("INSERT INTO schedule (id) VALUES (1)")
