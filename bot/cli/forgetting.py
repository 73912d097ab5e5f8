"""Takes posts out of everything in the home, and keeps them out of what the models write."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cli.intake import count_posts, example
from bot.home import Home
from bot.queue.database import open_database, transaction
from bot.queue.posts import list_posts, move
from bot.queue.states import UNSENT, State
from generator.filters import Filters
from generator.safety.screen import Screen
from trainer.corpus import Post, read_corpus, write_corpus
from trainer.errors import TrainerError
from trainer.forgetting import excuse_networks, refit_ngram, scrub_runs
from trainer.forgotten import Forgotten
from trainer.importing import EXAMPLES

REASON = "it copies a forgotten post"


class ForgetfulFilters(Filters):
    """A network remembers a post that the corpus, and so the copy filter, no longer holds."""

    def __init__(self, forgotten: Forgotten, corpus: Sequence[str], screen: Screen, prefix: str) -> None:
        super().__init__(corpus, screen, prefix)
        self._forgotten = forgotten

    def are_copies(self, texts: Sequence[str]) -> list[bool]:
        pairs = zip(texts, super().are_copies(texts), strict=True)
        return [is_copy or self._forgotten.is_copied_by(text) for text, is_copy in pairs]


@dataclass(frozen=True)
class Outcome:
    refitted: bool
    retrain: list[str]
    dropped: list[int]  # ids in the queue
    published: list[int]
    similar: list[str]  # posts still in the corpus that share a passage

    def __str__(self) -> str:
        lines = ["The n-gram is fitted again."] * self.refitted
        lines.append(f"Checked the waiting posts, and dropped {len(self.dropped):,}.")
        if self.published:
            ids = ", ".join(map(str, self.published))
            lines.append(f"Copies have already gone out. Delete them there by hand; their ids in the queue: {ids}.")
        if self.similar:
            lines.append(
                f"The corpus still holds {count_posts(len(self.similar))} with a passage from a forgotten one:"
            )
            lines += map(example, self.similar[:EXAMPLES])
        for name in self.retrain:
            lines.append(
                f"The {name} model needs retraining: run `bot train {name}`. Until then, its copies are turned away."
            )
        return "\n".join(lines)


def forget(home: Home, posts: Sequence[Post], gone: set[str]) -> Outcome:
    """The hashes are written first and the corpus last, so a run that is cut short can simply be repeated."""
    forgotten = Forgotten.read(home.forgotten).plus(gone)
    forgotten.write(home.forgotten)
    dropped, published = _recheck_queue(home, forgotten)
    staying = [post for post in posts if post.text not in gone]
    retrain = excuse_networks(home.models, [post.text for post in posts], gone, home.forgotten)
    scrub_runs(home.models, [post.text for post in posts], gone)
    refitted = refit_ngram(home.models, [post.text for post in staying])
    write_corpus(home.corpus, staying)
    similar = [post.text for post in staying if forgotten.is_copied_by(post.text)]
    return Outcome(refitted, retrain, dropped, published, similar)


def forget_again(home: Home, backup: Home) -> Outcome | None:
    """Takes out of an unpacked backup what the home has forgotten since. None if it holds nothing of that."""
    try:
        forgotten = Forgotten.read(home.forgotten)
    except TrainerError:  # which may be the very reason for the restore
        return None
    if not forgotten:
        return None
    (forgotten | Forgotten.read(backup.forgotten)).write(backup.forgotten)
    posts = read_corpus(backup.corpus)
    gone = {post.text for post in posts if forgotten.holds(post.text)}
    return forget(backup, posts, gone) if gone else None


def _recheck_queue(home: Home, forgotten: Forgotten) -> tuple[list[int], list[int]]:
    """The ids of the waiting posts that were dropped, and of the copies that have already gone out."""
    if not home.queue.exists():
        return [], []
    with open_database(home.queue) as db, transaction(db):
        db.execute("PRAGMA secure_delete = ON")  # or the old text would stay in the file's free space
        copies = [post for post in list_posts(db) if forgotten.is_copied_by(post.text)]
        waiting = [post for post in copies if post.state in UNSENT]
        for post in waiting:
            move(db, post, State.DROPPED, REASON)
        unpublished = {*UNSENT, State.DROPPED, State.FAILED}
        db.conn.executemany(
            "UPDATE posts SET text = '[forgotten]', message = NULL WHERE id = ?",
            [[post.id] for post in copies if post.state in unpublished],
        )
    return [post.id for post in waiting], [post.id for post in copies if post.state not in unpublished]
