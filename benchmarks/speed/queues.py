"""The commands whose cost depends on the queue."""

import os
import shutil
from contextlib import closing
from pathlib import Path

from benchmarks.speed.measuring import bot, peer, python, row
from bot.destinations.facebook.browser import FLAGS
from bot.sandbox.server import serving
from tests.bot.running import Operator
from tests.bot.services import Mastodon

RUNS = 7


def measure(home: Path, rows: int) -> None:
    Operator(home).fill(rows)
    row(f"**{rows:,} queued posts**", "", "", "")

    def compare(title: str, ours: object, name: str, theirs: object) -> None:
        row(title, ours, f"{name}: {theirs}", f"{ours.seconds / theirs.seconds:.1f}x the time")

    imports = python("-c", "import click, sqlite_utils", runs=RUNS)
    with closing(Mastodon()) as service:
        posting = bot(home, "post-now", runs=RUNS, **service.settings)
        assert len(service.posts) == RUNS
    compare("`post-now`, Mastodon", posting, "imports", python("-c", "import click, sqlite_utils, requests", runs=RUNS))
    for command in ("--help", "status", "queue list"):
        compare(f"`{command}`", bot(home, *command.split(), runs=RUNS), "imports", imports)
    with serving() as page:
        flags = [*FLAGS, "--headless", *["--no-sandbox"] * (os.geteuid() == 0)]
        loading = peer("chromium", page.url, shutil.which("chromedriver"), *flags, runs=RUNS)
        posting = bot(home, "post-now", runs=RUNS, BOT_DESTINATION="facebook-browser", FACEBOOK_PAGE_URL=page.url)
        assert len(page.posts) == RUNS
    compare("`post-now`, browser", posting, "Chromium", loading)
