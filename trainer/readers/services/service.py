"""What the importer needs to know about a service."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from trainer.cleaning import Item
from trainer.readers.columns import Record


@dataclass(frozen=True)
class Export:
    """The download of a whole account. The patterns are searched for in the paths of its files."""

    sign: re.Pattern[str]
    posts: re.Pattern[str]
    without_posts: str  # what to say of one in which no path matches `posts`


@dataclass(frozen=True)
class Service:
    recognises: Callable[[Record], bool]
    to_item: Callable[[Record], Item]  # gets every record of a file in which one was recognised
    export: Export | None = None
