"""What counts as a post, whatever file it came from."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

MAX_POST_CHARS = 63_206  # the most that Facebook takes
NUMBERED_SHARE = 0.8

NUMBER = re.compile(r"#\d+(?:[:.)](?=\s|$)| [-–—](?= ))?")
HASHTAG = re.compile(r"#\d+[a-z]")  # "#2020vision"
LINE_END = re.compile("\r\n?|[\u2028\u2029\x0b\x0c]")
# Controls other than tab and newline, byte-order marks, and halves of an emoji that an export cut in two.
NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufeff\ud800-\udfff]")
OPENING_QUOTE = re.compile(r'“|(?<=[\s(\[])"(?=\S)')


@dataclass(frozen=True, slots=True)
class Item:
    """One entry of a file. `dropped` says why it is not a post."""

    text: str
    dropped: str | None = None


def clean(items: Sequence[Item]) -> list[Item]:
    """Apply the rule to the entries of one file. Repeats are left for the caller, who knows the corpus."""
    texts = [_normalise(item.text) for item in items]
    # Some pages put the number inside the quotes.
    numbered = [bool(NUMBER.match(_unquote(text))) for text in texts]
    candidates = [has for has, text, item in zip(numbered, texts, items, strict=True) if text and not item.dropped]
    mostly_numbered = sum(candidates) >= NUMBERED_SHARE * len(candidates)

    cleaned = []
    for item, text, has_number in zip(items, texts, numbered, strict=True):
        if mostly_numbered or not HASHTAG.match(text):
            text = _unquote(_unnumber(text)) if text.startswith("#") else _unnumber(_unquote(text))
        if item.dropped:
            cleaned.append(Item("", item.dropped))  # it may be private, so its text goes no further
        elif not text:
            cleaned.append(Item(text, "empty"))
        elif mostly_numbered and not has_number:
            cleaned.append(Item(text, "announcement (no number)"))
        else:
            cleaned.append(Item(text, "too long" if len(text) > MAX_POST_CHARS else None))
    return cleaned


def _normalise(text: str) -> str:
    return unicodedata.normalize("NFC", NOT_TEXT.sub("", LINE_END.sub("\n", text))).strip()


def _unnumber(text: str) -> str:
    match = NUMBER.match(text)
    return text[match.end() :].lstrip() if match else text


def _unquote(text: str) -> str:
    """Remove one pair of quotes around everything, but not those of '"Hi" and "bye"'."""
    if len(text) < 2 or text[0] not in '"“' or text[-1] not in '"”':
        return text
    inner, depth = text[1:-1], 0
    for quote in re.finditer('["“”]', inner):
        depth += 1 if OPENING_QUOTE.match(inner, quote.start()) else -1
        if depth < 0:
            return text
    return text if depth else inner.strip()
