"""The operator's own banned words and phrases. This runs before each post, so it loads no word lists."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from generator.errors import GeneratorError
from generator.safety.folding import fold, readings, tokens
from generator.safety.phrases import Phrases

# A "#" that touches a word is a hashtag. One that stands alone starts a comment.
COMMENT = re.compile(r"(?:^|\s)#(?:#|\s|$).*")
NOT_WESTERN = re.compile(rb"[\x80-\xff]{3}")


class DenyList:
    def __init__(self, entries: Iterable[str] = ()) -> None:
        phrases = []
        self._literals: dict[str, str] = {}
        for entry in entries:
            folded = fold(entry).strip()
            words = tokens(folded)
            # Without their symbols, an emoji would ban nothing and "C++" would ban every "c".
            if words and not folded.endswith(("+", "#")):
                phrases.append((words, entry))
            elif folded:
                self._literals[folded] = entry
        self._phrases = Phrases(phrases, is_ordinary=lambda _: False)
        self._is_empty = not (phrases or self._literals)

    @classmethod
    def read(cls, path: Path) -> Self:
        """One entry a line. A missing file is an empty list; one that cannot be read raises GeneratorError."""
        try:
            text = _decode(path.read_bytes())
        except FileNotFoundError:
            return cls()
        except OSError as error:
            raise GeneratorError(
                f"Cannot read the deny list {path}: {error.strerror}. Make it a text file that this user can read."
            ) from error
        if text is None or "\0" in text or text.startswith("{\\rtf"):
            raise GeneratorError(f"The deny list {path} is not plain text. Save it as UTF-8 text, one entry a line.")
        return cls(COMMENT.sub("", line).strip() for line in text.splitlines())

    def find(self, text: str) -> str | None:
        """The entry that the text contains, as the operator wrote it."""
        if self._is_empty:
            return None
        hits = [hit for reading in readings(text) for hit in self._phrases.find(reading)]
        hits += self._phrases.find_in_hashtags(text)
        if hits:
            return hits[0].label
        folded = fold(text)
        return next((entry for literal, entry in self._literals.items() if literal in folded), None)


def _decode(data: bytes) -> str | None:
    """Windows editors also save UTF-16 and cp1252. Other encodings are refused: a wrong guess would ban nothing."""
    encodings = ["utf-16"] if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else ["utf-8-sig"]
    if not NOT_WESTERN.search(data):
        encodings.append("cp1252")
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
