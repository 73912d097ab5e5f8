"""What a corpus holds, and whether it is enough."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from trainer.corpus import Post

RARE_USES = 5
# Rules of thumb, in characters.
VERDICTS = {
    500_000: "Enough for the n-gram and the RNN.",
    50_000: "Enough for the n-gram. The RNN writes better from 500,000 characters.",
    0: "Too little: most of what the models write will be turned away as a copy. Aim for 50,000 characters or more.",
}


@dataclass(frozen=True)
class Stats:
    posts: int
    characters: int
    sources: dict[str, int]  # the largest first
    speakers: dict[str, int]
    lengths: dict[str, int]  # in characters
    alphabet: str  # the commonest first
    rare_characters: int
    enough: bool
    verdict: str


def measure(posts: Sequence[Post]) -> Stats:
    lengths = sorted(len(post.text) for post in posts) or [0]
    uses: Counter[str] = Counter()
    for post in posts:
        uses.update(post.text)
    places = {"shortest": 0, "median": len(lengths) // 2, "90%": len(lengths) * 9 // 10, "longest": -1}
    level = max(least for least in VERDICTS if least <= uses.total())
    return Stats(
        posts=len(posts),
        characters=uses.total(),
        sources=dict(Counter(post.source for post in posts).most_common()),
        speakers=dict(Counter(post.speaker for post in posts if post.speaker).most_common()),
        lengths={name: lengths[place] for name, place in places.items()},
        alphabet="".join(character for character, _ in uses.most_common()),
        rare_characters=sum(count < RARE_USES for count in uses.values()),
        enough=level > 0,
        verdict=VERDICTS[level],
    )
