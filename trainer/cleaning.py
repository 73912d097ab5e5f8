"""What counts as a post, whatever file it came from."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

MAX_POST_CHARS = 63_206  # the most that Facebook takes
NUMBERED_SHARE = 0.8

NUMBER = re.compile(r"#\d+(?:[:.)](?=\s|$)| [-–—](?= ))?\s*")
HASHTAG = re.compile(r"#\d+[a-z]")  # "#2020vision"
LINE_END = re.compile("\r\n?|[\u2028\u2029\x0b\x0c]")
# Colour codes, controls other than tab and newline, byte-order marks, and halves of an emoji that was cut in two.
NOT_TEXT = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff\ud800-\udfff]")
OPENERS = '"“'
OPENING_QUOTE = re.compile(r'“|(?<=[\s(\[])"(?=\S)')


@dataclass(slots=True)
class Item:
    """One entry of a file. `dropped` says why it is not a post."""

    text: str
    time: str | None = None
    speaker: str | None = None
    dropped: str | None = None


def dropped(reason: str) -> Item:
    """It may be private, so its text goes no further."""
    return Item("", None, None, reason)


@dataclass
class Numbering:
    """How many of a source's posts have had a number so far."""

    numbered: int = 0
    posts: int = 0


def clean(entries: Iterable[Item], numbering: Numbering | None = None) -> list[Item]:
    """Apply the rule, in place, to one source's entries. Repeats are left for the caller, who knows the corpus.

    A source that arrives in parts passes the same `numbering` with each.
    """
    items, unnumbered, hashtags, posts = [], [], [], 0
    for item in entries:
        items.append(item)
        if item.dropped:
            continue
        text = normalise(item.text)
        if not text:
            item.text, item.dropped = "", "empty"
            continue
        posts += 1
        unquoted = _unquote(text) if text[0] in OPENERS else text  # some pages put the number inside the quotes
        if not (number := NUMBER.match(unquoted)):
            unnumbered.append(item)
            item.text = unquoted
        elif HASHTAG.match(unquoted):
            hashtags.append(item)
            item.text = unquoted
        else:
            item.text = _unquote(text[number.end() :]) if unquoted is text else unquoted[number.end() :]
        if not 0 < len(item.text) <= MAX_POST_CHARS:
            item.text, item.dropped = "", "too long" if item.text else "empty"

    numbering = numbering or Numbering()
    numbering.posts += posts
    numbering.numbered += posts - len(unnumbered)
    if numbering.numbered >= NUMBERED_SHARE * numbering.posts:
        for item in unnumbered:
            item.dropped = item.dropped or "announcement (no number)"
        for item in hashtags:
            item.text = NUMBER.sub("", item.text, count=1)
    return items


def normalise(text: str) -> str:
    if not text.replace("\n", " ").isprintable():  # several times faster than the searches that it saves
        text = NOT_TEXT.sub("", LINE_END.sub("\n", text))
    return unicodedata.normalize("NFC", text).strip()


def _unquote(text: str) -> str:
    """Remove one pair of quotes around everything, but not those of '"Hi" and "bye"'."""
    if len(text) < 2 or text[0] not in OPENERS or text[-1] not in '"”':
        return text
    inner, depth = text[1:-1], 0
    for quote in re.finditer('["“”]', inner):
        depth += 1 if OPENING_QUOTE.match(inner, quote.start()) else -1
        if depth < 0:
            return text
    return text if depth else inner.strip()
