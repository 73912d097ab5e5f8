"""The commands whose cost depends on the queue."""

import os
import shutil
from contextlib import closing
from pathlib import Path
from statistics import median_high

from benchmarks.speed.measuring import DEMO, Cost, Figures, bot, peer, python
from bot.destinations.facebook.browser import FLAGS
from bot.sandbox.server import serving
from tests.bot.running import Operator
from tests.bot.services import Mastodon

RUNS = 7


def measure(home: Path, rows: int) -> Figures:
    Operator(home).fill(rows)
    yield "Importing click and sqlite-utils", (imports := python("-c", "import click, sqlite_utils", runs=RUNS))
    for command in ("--help", "status", "queue list"):
        yield f"`{command}`", _beside(bot(home, *command.split(), runs=RUNS), imports)

    yield "Importing requests too", (imports := python("-c", "import click, sqlite_utils, requests", runs=RUNS))
    with closing(Mastodon()) as service:
        yield "`post-now`, Mastodon", _beside(bot(home, "post-now", runs=RUNS, **service.settings), imports)
        assert len(service.posts) == RUNS

    with serving() as page:
        flags = [*FLAGS, "--headless", *["--no-sandbox"] * (os.geteuid() == 0)]
        settings = {"BOT_DESTINATION": "facebook-browser", "FACEBOOK_PAGE_URL": page.url}
        pairs = [
            (peer("chromium", page.url, shutil.which("chromedriver"), *flags), bot(home, "post-now", **settings))
            for _ in range(RUNS)
        ]
        assert len(page.posts) == RUNS
    loading, posting = map(median_high, zip(*pairs, strict=True))
    yield "Chromium loads the Page and quits", loading
    yield "`post-now`, browser", _beside(posting, loading)

    bot(home, "import", DEMO)
    bot(home, "train", "ngram")
    for command, *arguments in (["preview"], ["doctor"], ["backup"], ["queue add", "Mine."]):
        yield f"`{command}`", bot(home, *command.split(), *arguments, BOT_MIX="ngram")
    yield "`refill` of 100 more", bot(home, "refill", "--count", rows - 2 * RUNS + 101, BOT_MIX="ngram")


def _beside(ours: Cost, theirs: Cost) -> str:
    return f"{ours}: **{ours.seconds / theirs.seconds:.1f}x**"
