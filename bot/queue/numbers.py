"""Confession numbers."""

from collections import Counter
from random import Random

from sqlite_utils import Database


def draw_numbers(db: Database, numbers: range, count: int, rng: Random) -> list[int]:
    """Random numbers, the least used first. That of a dropped post, which nobody saw, counts as half used."""
    rows = db.execute("SELECT number, sum(state != 'dropped') FROM posts GROUP BY number")
    uses = Counter({number: 2 * live or 1 for number, live in rows})
    drawn: list[int] = []
    while missing := count - len(drawn):
        # A sample this large holds enough unused numbers, or else the whole range.
        candidates = rng.sample(numbers, min(len(numbers), missing + len(uses)))
        least = min(uses[number] for number in candidates)
        for number in [number for number in candidates if uses[number] == least][:missing]:
            uses[number] = least // 2 * 2 + 2
            drawn.append(number)
    return drawn
