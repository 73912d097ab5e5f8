"""The schema of queue.db. A released migration never changes; add another. Times are Unix seconds."""

from sqlite_utils import Database
from sqlite_utils.migrations import Migrations

migrations = Migrations("queue")


@migrations()
def m001_posts_events_schedule(db: Database) -> None:
    db.execute("""
        CREATE TABLE posts (
            id INTEGER PRIMARY KEY,
            position REAL NOT NULL,
            number INTEGER NOT NULL,
            text TEXT NOT NULL,
            speaker TEXT,
            model TEXT NOT NULL,
            state TEXT NOT NULL
                CHECK (state IN ('held', 'queued', 'sending', 'posted', 'failed', 'uncertain', 'dropped')),
            reason TEXT NOT NULL,
            by_person INTEGER NOT NULL,
            message TEXT,
            account TEXT,
            key INTEGER,
            sent_at REAL,
            strikes INTEGER NOT NULL DEFAULT 0,
            overtaken INTEGER NOT NULL DEFAULT 0,
            tried_at REAL
        )""")
    db.execute("CREATE INDEX posts_by_state ON posts (state, position)")
    db.execute("CREATE INDEX posts_by_account ON posts (account, sent_at)")
    db.execute("CREATE INDEX posts_by_model ON posts (model)")
    db.execute("CREATE INDEX posts_by_attempt ON posts (tried_at, state) WHERE tried_at IS NOT NULL")
    # These two match `turn_order`. With the model in them, filtering by it reads no rows.
    db.execute("CREATE INDEX posts_in_turn ON posts (state, strikes / 3, position, model)")
    db.execute("CREATE INDEX posts_approved_first ON posts (state, by_person DESC, strikes / 3, position, model)")
    db.execute("""
        CREATE TABLE events (
            id INTEGER PRIMARY KEY,
            post_id INTEGER NOT NULL REFERENCES posts,
            time REAL NOT NULL,
            old_state TEXT,
            new_state TEXT NOT NULL,
            reason TEXT NOT NULL
        )""")
    db.execute("CREATE INDEX events_by_post ON events (post_id)")
    db.execute("CREATE TABLE failures (id INTEGER PRIMARY KEY, time REAL NOT NULL, reason TEXT NOT NULL)")
    db.execute("CREATE INDEX failures_by_time ON failures (time)")
    db.execute("""
        CREATE TABLE schedule (
            id INTEGER PRIMARY KEY CHECK (id = 1),
            slot REAL,
            last_slot REAL,
            timetable TEXT,
            retry_at REAL,
            check_at REAL,
            owed_since REAL,
            failures INTEGER NOT NULL DEFAULT 0,
            problem TEXT,
            urgent INTEGER NOT NULL DEFAULT 0,
            halted INTEGER NOT NULL DEFAULT 0,
            paused INTEGER NOT NULL DEFAULT 0,
            unverified INTEGER NOT NULL DEFAULT 0,
            written_at REAL NOT NULL DEFAULT 0
        )""")
    db.execute("INSERT INTO schedule (id) VALUES (1)")
    db.execute("CREATE TABLE ledger (known_bytes INTEGER NOT NULL)")
    db.execute("INSERT INTO ledger VALUES (0)")
