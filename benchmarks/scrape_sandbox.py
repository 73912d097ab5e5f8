"""Scrapes the practice Page's long feed in Chromium, compares every post, and samples memory on the way (Linux).

python benchmarks/scrape_sandbox.py [POSTS]
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bot.sandbox.app import create_app
from bot.sandbox.history import POSTS, invent
from bot.sandbox.server import serving_app


def family(process: int) -> Iterator[int]:
    yield process
    with suppress(OSError):
        for children in list(Path(f"/proc/{process}/task").glob("*/children")):
            for child in children.read_text().split():
                yield from family(int(child))


def megabytes(process: int) -> float:
    """PSS, which counts shared pages once."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{process}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1000
    return 0


def main(count: int) -> None:
    entries = invent(count)
    expected = {(entry.text.split(" ", 1)[1], entry.time) for entry in entries if entry.kind == "post"}
    with tempfile.TemporaryDirectory() as home, serving_app(create_app([], history=entries)) as url:
        bot = [sys.executable, "-m", "bot", "--home", home]
        subprocess.run([*bot, "init"], check=True, capture_output=True)
        for run in ("First", "Second"):
            start, samples = time.perf_counter(), []
            with subprocess.Popen([*bot, "scrape", f"{url}history"], stdout=subprocess.DEVNULL) as scraper:
                while scraper.poll() is None:
                    own, *browser = map(megabytes, family(scraper.pid))
                    samples.append(f"{own:.0f} + {sum(browser):.0f}")
                    time.sleep(1)
            print(f"{run} run: {time.perf_counter() - start:.0f} s, exit {scraper.returncode}")
            print(
                "  MB, bot + browser, by fifths:", ", ".join(samples[len(samples) * n // 10] for n in range(1, 10, 2))
            )
        listed = subprocess.run([*bot, "corpus", "list", "--json"], check=True, capture_output=True).stdout
    got = [(post["text"], post["time"]) for post in json.loads(listed)]
    print(f"{len(expected.intersection(got)):,} of {len(expected):,} exact, {len(set(got) - expected):,} others")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else POSTS)
