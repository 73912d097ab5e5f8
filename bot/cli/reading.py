"""What `bot queue` and the review page need to know of the real posts and the deny list. It loads no model."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from threading import Lock

from bot.delivery.choosing import Denied
from bot.errors import BotError
from bot.home import Home
from bot.vetting import Comparison, Marked, Reader
from generator.closest import Closest
from generator.errors import GeneratorError
from generator.marking import mark_phrase, mark_shared
from generator.originality import Originality
from generator.safety.deny import DenyList
from generator.variety import Seen
from trainer.corpus import read_corpus
from trainer.errors import TrainerError
from trainer.forgotten import Forgotten

SHORTEST_MARKED_RUN = 2


class Corpus:
    def __init__(self, path: Path) -> None:
        self.texts = [post.text for post in read_corpus(path)]

    @cached_property
    def originality(self) -> Originality:
        return Originality(self.texts)

    @cached_property
    def closest(self) -> Closest:
        return Closest(self.texts)


class HomeReader(Reader):
    """Reads a file again only when it has changed. Safe to share between threads."""

    def __init__(self, home: Home) -> None:
        self._corpus = _following(home.corpus, Corpus)
        self._forgotten = _following(home.forgotten, Forgotten.read)
        self._deny = _following(home.deny, DenyList.read)
        self._lock = Lock()

    def prepare(self) -> None:
        with self._lock:
            _ = self._corpus().originality

    def denied(self) -> Denied:
        return self._deny().find

    def is_copy(self, text: str) -> bool:
        with self._lock:
            corpus = self._corpus()
            return self._forgotten().is_copied_by(text) or bool(
                corpus.texts and corpus.originality.are_copies([text])[0]
            )

    def compare(self, text: str) -> Comparison | None:
        with self._lock:
            corpus = self._corpus()
            if not (found := corpus.texts and corpus.closest.find(text)):
                return None
        real, run = found
        length = min(run, SHORTEST_MARKED_RUN)
        return Comparison(mark_shared(text, real, length), mark_shared(real, text, length), run)

    def mark(self, text: str, phrase: str) -> Marked:
        return mark_phrase(text, phrase)

    def repeats(self, text: str, taken: Sequence[str]) -> bool:
        return Seen([], taken).repeats(text)


def _following[T](path: Path, read: Callable[[Path], T]) -> Callable[[], T]:
    latest: dict[object, T] = {}

    def current() -> T:
        nonlocal latest
        stamp = path.exists() and ((stat := path.stat()).st_mtime_ns, stat.st_size, stat.st_ino)
        if stamp not in (known := latest):
            try:
                known = latest = {stamp: read(path)}
            except (GeneratorError, TrainerError) as error:
                raise BotError(str(error)) from None
        return known[stamp]

    return current
