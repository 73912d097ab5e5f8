"""Times each page of `bot web` over HTTP, with 50,000 posts in the database. It needs Linux, for /proc.

python benchmarks/web_pages.py
"""

import os
import statistics
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import requests

from bot.home import Home
from bot.queue.database import open_database, transaction
from bot.queue.posts import Draft, append

POSTS = 50_000
REQUESTS = 30
DEMO = Path(str(files("bot") / "demo" / "model-written-confessions.txt"))
PAGES = (
    "/",
    "/queue",
    "/queue?page=4",
    "/queue?page=200",
    "/queue?q=roommate",
    "/queue?q=café",
    "/queue?show=unapproved&model=rnn",
    "/history",
    "/history?q=roommate",
    f"/posts/{POSTS}",
    "/models",
)
CASES = {
    "all queued": (0, {}),
    "six months queued": (POSTS - 4380, {}),
    "all queued, cron": (0, {"BOT_CRON": "0 * * * *", "BOT_JITTER": "10m", "BOT_APPROVAL": "on"}),
}


def fill(home: Home, posted: int) -> None:
    """Each post is two of the demo's. The published ones went out hourly, up to now."""
    texts, rng = DEMO.read_text(encoding="utf-8").splitlines(), Random(0)
    drafts = [Draft(" ".join(rng.sample(texts, 2)), rng.choice(["rnn", "ngram"])) for _ in range(POSTS)]
    home.deny.write_text("".join(f"banned phrase {number}\n" for number in range(100)))
    with open_database(home.queue) as db, transaction(db):
        append(db, drafts, range(1, POSTS + 1))
        db.execute(
            "UPDATE posts SET state = 'posted', message = text, reason = 'https://social.example/' || id,"
            " sent_at = :start + id * 3600, tried_at = :start + id * 3600 WHERE id <= :posted",
            {"start": time.time() - posted * 3600, "posted": posted},
        )
        for old, new in (("queued", "sending"), ("sending", "posted")):
            db.execute(
                "INSERT INTO events (post_id, time, old_state, new_state, reason)"
                " SELECT id, sent_at, ?, ?, reason FROM posts WHERE state = 'posted'",
                [old, new],
            )


def measure(posted: int, settings: dict[str, str]) -> dict[str, str]:
    environment = os.environ | {"BOT_DESTINATION": "bluesky"} | settings
    with TemporaryDirectory() as folder, requests.Session() as session:
        bot = [sys.executable, "-m", "bot", "--home", folder]
        for arguments in (["init"], ["import", str(DEMO)]):
            subprocess.run([*bot, *arguments], check=True, capture_output=True)
        fill(Home(Path(folder)), posted)
        with subprocess.Popen([*bot, "web", "--port", "0"], stdout=subprocess.PIPE, text=True, env=environment) as web:
            try:
                assert web.stdout
                root = session.get(web.stdout.readline().strip()).url.rstrip("/")
                return {page: _time(session, root + page, web.pid) for page in PAGES}
            finally:
                web.terminate()


def _time(session: requests.Session, url: str, pid: int) -> str:
    """The median wait for the whole page, and the server's mean processor time, which other work disturbs less."""
    waits, before = [], _processor_ms(pid)
    for _ in range(REQUESTS):
        start = time.perf_counter()
        session.get(url).raise_for_status()
        waits.append(1000 * (time.perf_counter() - start))
    return f"{statistics.median(waits):.0f} ({(_processor_ms(pid) - before) / REQUESTS:.0f})"


def _processor_ms(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    results = [measure(*case) for case in CASES.values()]
    print(f"| Milliseconds: wait (processor) | {' | '.join(CASES)} |")
    for page in PAGES:
        print(f"| `{page}` | {' | '.join(result[page] for result in results)} |")
    print(f"Load average: {os.getloadavg()[0]:.1f}")
