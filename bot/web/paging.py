"""The part of a long list that the address asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from flask import request

from bot.queue.search import Search

MOST_SEARCH_CHARS = 200


@dataclass(frozen=True)
class Page:
    ids: Sequence[int]
    first: int  # counted from 1
    total: int
    previous: str | None
    next: str | None


def asked_search() -> Search:
    return Search(request.args.get("q", "")[:MOST_SEARCH_CHARS].strip(), request.args.get("model", ""))


def asked_page(ids: Sequence[int], size: int) -> Page:
    """A page past the end is the last one, since dropping posts shortens the list."""
    last = max(1, -(-len(ids) // size))
    number = min(max(request.args.get("page", 1, int), 1), last)
    previous, following = (
        "?" + urlencode(request.args.to_dict() | {"page": other}) if 1 <= other <= last else None
        for other in (number - 1, number + 1)
    )
    start = (number - 1) * size
    return Page(ids[start : start + size], start + 1, len(ids), previous, following)
