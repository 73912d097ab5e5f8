"""A bot's home as one zip file."""

import time
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from bot.errors import BotError
from bot.files import FORMAT, replacing
from bot.home import Home
from bot.locks import lock
from bot.queue import ledger
from bot.queue.database import open_database
from bot.queue.schedule import set_schedule

COMMENT = f"confessions-bot backup, format {FORMAT}".encode()
CONTENTS = ("corpus.jsonl", "deny.txt", "facebook.toml", "forgotten.json", "models", "posts.jsonl", "scraped.json")


def back_up(home: Home, path: Path, *, with_secrets: bool) -> list[str]:
    """Safe beside a running daemon. Returns the names in the file."""
    if path.exists():
        raise BotError(f"{path} exists. Name a new file.")
    with (
        replacing(path) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive,
        TemporaryDirectory(dir=home.root, prefix=".new-") as folder,
    ):
        archive.comment = COMMENT
        with open_database(home.queue) as db:
            db.conn.execute("VACUUM INTO ?", [f"{folder}/queue.db"])
        archive.write(f"{folder}/queue.db", home.queue.name)
        for name in (*CONTENTS, *([home.env.name] if with_secrets else ())):
            for file in (home.root / name, *sorted((home.root / name).rglob("*"))):
                if file.is_file():
                    archive.write(file, file.relative_to(home.root))
        return archive.namelist()


def restore(home: Home, path: Path, amend: Callable[[Home], None] = lambda _: None) -> Path | None:
    """Changes nothing unless the whole backup is sound. Returns the folder that holds the files it replaced.

    `amend` is given the unpacked backup, before it takes the home's place.
    """
    with ExitStack() as stack:
        for name in ("daemon", "refill", "send", "corpus"):
            stack.enter_context(lock(home, name, if_busy="The bot is at work in this home. Stop it, then restore."))
        staged = Home(Path(stack.enter_context(TemporaryDirectory(dir=home.root, prefix=".new-"))))
        _unpack(path, staged)
        with open_database(staged.queue) as db:
            if db.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
                raise BotError(f"The queue in {path} is damaged. Use another backup.")
            ledger.mark_known(db)  # there is none beside it, so the home's will be read from its start
            if not (home.root / ledger.NAME).exists():
                set_schedule(db, unverified=True)
        amend(staged)
        aside = home.root / f"before-restore-{time.strftime('%Y%m%d-%H%M%S')}-{staged.root.name[-4:]}"
        files = [file.relative_to(staged.root) for file in staged.root.rglob("*") if file.is_file()]
        if home.written.exists():  # it is a destination, which a restore does not turn back
            files = [file for file in files if home.root / file != home.written]
        # SQLite would play the old queue's journal into the new one.
        for file in (Path(f"{home.queue.name}-journal"), *files):
            _move(home.root / file, aside / file)
            _move(staged.root / file, home.root / file)
        return aside if aside.exists() else None


def _unpack(path: Path, home: Home) -> None:
    known = {*CONTENTS, home.env.name, home.queue.name}
    try:
        with ZipFile(path) as archive:
            names = [PurePosixPath(name) for name in archive.namelist()]
            foreign = any(not name.parts or name.parts[0] not in known or ".." in name.parts for name in names)
            if archive.comment != COMMENT or foreign or home.queue.name not in archive.namelist():
                raise BotError(f"{path} is not a backup that this release can read. Name one made by `bot backup`.")
            archive.extractall(home.root)
    except BadZipFile, zlib.error, EOFError:
        raise BotError(f"{path} is damaged, or is not a backup. Name one made by `bot backup`.") from None


def _move(source: Path, target: Path) -> None:
    if source.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        source.move(target)
