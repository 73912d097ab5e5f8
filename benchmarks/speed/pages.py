"""The review page over HTTP, with 50,000 posts in the database."""

import statistics
import time
import timeit
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.speed.measuring import DEMO, Figures, bot, review_page
from bot.home import Home
from bot.queue.database import open_database, transaction
from bot.queue.posts import Draft, append

POSTS = 50_000
REQUESTS = 30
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


def measure(home: Path, posted: int, settings: dict[str, str]) -> Figures:
    """The median wait for each whole page."""
    bot(home, "init")
    bot(home, "import", DEMO)
    fill(Home(home), posted)
    with review_page(home, BOT_DESTINATION="bluesky", **settings) as (owner, _):
        for page in PAGES:
            waits = timeit.repeat(partial(owner.get, page), number=1, repeat=REQUESTS)
            yield f"`{page}`", f"{1000 * statistics.median(waits):.0f} ms"
