"""tweets.js from an X archive, checked against the files beside it."""

import re
from collections.abc import Iterator

from trainer.cleaning import Item, dropped
from trainer.errors import TrainerError
from trainer.read_options import ReadOptions
from trainer.readers.columns import Record
from trainer.readers.file import File, naming
from trainer.readers.json_stream import JsonStream
from trainer.readers.services.twitter import expanded, id_of, to_item

PREFIX = re.compile(r"\s*(?:window\.YTD\.(\w+)\.part\d+|Grailbird\.data\.(tweets)_\w+)\s*=")
PUBLIC = {"tweet", "tweets"}
# tweets.js holds Circle tweets too, and nothing in it marks them.
WITHHELD = {
    "private": re.compile(r"twitter-circle-tweets?(-part\d+)?\.js"),
    "removed": re.compile(r"deleted-tweets?(-part\d+)?\.js"),
}
NOTES = re.compile(r"note-tweets?(-part\d+)?\.js")
OPENING_CHARS = 100
CUT_SHORT = re.compile(r"…( https?://\S+)*$")


def read(file: File, options: ReadOptions) -> Iterator[Item]:
    prefix = PREFIX.match(file.head(options.encoding))
    if prefix and (part := prefix[1] or prefix[2]) not in PUBLIC:
        raise TrainerError(f"it holds an X archive's {part}, not its public posts. Give tweets.js or the whole zip.")
    withheld = {id_of(record): reason for reason, name in WITHHELD.items() for record in _beside(file, name)}
    withheld.pop("", None)
    notes = {note[:OPENING_CHARS]: note for note in _long_posts(file)}
    for record in _records(file, options.encoding):
        item = dropped(withheld[id_of(record)]) if id_of(record) in withheld else to_item(record)
        if notes and CUT_SHORT.search(item.text):
            item.text = notes.get(item.text[:OPENING_CHARS], item.text)
        yield item


def _long_posts(file: File) -> Iterator[str]:
    """tweets.js has only the first 280 characters of these."""
    for record in _beside(file, NOTES):
        match record:
            case {"noteTweet": {"core": {"text": str(text)} as core}}:
                yield expanded(text, core.get("urls"), "shortUrl", "expandedUrl")


def _beside(file: File, name: re.Pattern[str]) -> Iterator[Record]:
    for other in file.beside(name):
        with naming(other.place):
            yield from _records(other, None)


def _records(file: File, encoding: str | None) -> Iterator[Record]:
    head = file.head(encoding)
    if not (prefix := PREFIX.match(head)) and not head.lstrip().startswith("["):
        raise TrainerError("it does not start with `window.YTD`, as an X archive's files do. Download it again.")
    with file.text(encoding) as stream:
        yield from (each for each in JsonStream(stream, prefix[0] if prefix else "").entries(()) if type(each) is dict)
