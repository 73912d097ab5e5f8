"""Keeps the queue from repeating itself."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence

from generator.form import runs
from trainer.words import identity, words

REPEATED_RUN = 12  # words in a row that make two posts the same post
OPENING_WORDS = 3
NEIGHBOURS = 6
NEIGHBOUR_RUN = 4
CHOICES = 40


class Seen:
    """The posts that the queue holds or has sent, and those accepted since."""

    def __init__(self, corpus: Sequence[str], taken: Iterable[str]) -> None:
        self._real_openings = Counter(tuple(words(text[:80])[:OPENING_WORDS]) for text in corpus)
        self._real_count = len(corpus)
        self._openings: Counter[tuple[str, ...]] = Counter()
        self._marks = {mark for text in taken for mark in _marks(text)}

    def repeats(self, text: str) -> bool:
        return not self._marks.isdisjoint(_marks(text))

    def opening_is_worn(self, text: str, planned: int) -> bool:
        """Whether these first words already open twice the share of `planned` posts that they do of real ones."""
        opening = tuple(words(text)[:OPENING_WORDS])
        real_share = (self._real_openings[opening] + 1) / self._real_count
        return self._openings[opening] > 2 * real_share * planned + 1

    def add(self, text: str) -> None:
        self._marks.update(_marks(text))
        self._openings[tuple(words(text)[:OPENING_WORDS])] += 1


def _marks(text: str) -> list[int]:
    return [hash(identity(text)), *map(hash, runs(words(text), REPEATED_RUN))]


def arrange(slots: Sequence[str], pools: dict[str, list[str]], before: Sequence[str]) -> list[str]:
    """A text for each slot, from the pool that it names, unlike the few texts before it wherever there is a choice."""
    waiting = {name: deque(texts) for name, texts in pools.items()}
    recent = deque(map(_traits, before[-NEIGHBOURS:]), maxlen=NEIGHBOURS)
    arranged = []
    for name in slots:
        pool = waiting[name]
        for _ in range(min(CHOICES, len(pool))):
            traits = _traits(pool[0])
            if all(traits.isdisjoint(other) for other in recent):
                break
            pool.rotate(-1)
        arranged.append(pool.popleft())
        recent.append(_traits(arranged[-1]))
    return arranged


def _traits(text: str) -> set[tuple[str, ...]]:
    post = words(text)
    return {tuple(post[:2]), *runs(post, NEIGHBOUR_RUN)}
