"""How far each feed has been read. If the record is lost, the next run reads from the top and drops the repeats."""

from dataclasses import asdict, dataclass, field

from bot.files import read_state, write_state
from bot.home import Home
from bot.scraping.feed import Cursor


@dataclass
class Place:
    settled: list[str] = field(default_factory=list)  # the newest ids below which everything has been read
    # A run that was cut short read everything from these ids down to the cursor.
    started_at: list[str] = field(default_factory=list)
    cursor: Cursor = field(default_factory=dict)
    # A later run may find one post only, so whether the page numbers its posts is judged over all runs.
    numbered: int = 0
    posts: int = 0


def read_place(home: Home, feed: str) -> Place:
    match read_state(home.scraped).get(feed):
        case {
            "settled": list(settled),
            "started_at": list(ids),
            "cursor": dict(cursor),
            "numbered": int(numbered),
            "posts": int(posts),
        }:
            return Place(settled, ids, cursor, numbered, posts)
    return Place()


def write_place(home: Home, feed: str, place: Place) -> None:
    write_state(home.scraped, **read_state(home.scraped) | {feed: asdict(place)})
