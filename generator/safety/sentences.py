"""Words as they stand in a sentence, and what their neighbours say about whether they name a person."""

import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import regex

from generator.safety.folding import CAMEL_CASE, CAMEL_JOIN, SINGLES, fold
from generator.safety.lexicon import lexicon

PIECE = regex.compile(
    rf"(?<=\w)['’]\p{{L}}{{1,2}}\b|[[\p{{L}}\p{{M}}\p{{Cf}}]--[{SINGLES}]]+|\d+|[^\s\w]|\n", regex.VERSION1
)
HASHTAG = regex.compile(r"#\w+")
INSIDE_SENTENCE = frozenset(",&/@")


class Sentences(NamedTuple):
    """Words and punctuation, as written and folded, with two blanks around each post."""

    written: list[str]
    folded: list[str]

    def places_of_words(self) -> dict[str, Sequence[int]]:
        places: dict[str, array[int]] = defaultdict(lambda: array("i"))
        for at, word in enumerate(self.folded):
            places[word].append(at)
        return {word: found for word, found in places.items() if word.isalpha()}

    def is_capitalised(self, at: int) -> bool:
        word = self.written[at]
        # Not "MIT", and not an abbreviation such as "TAs" or "MechE".
        return word[:1].isupper() and not word[:2].isupper() and not word[-1].isupper()

    def opens_sentence(self, at: int) -> bool:
        before = self.folded[at - 1]
        return not (before[-1:].isalnum() or before in INSIDE_SENTENCE)

    def is_titled(self, at: int) -> bool:
        """As in "Dr. X", "Professor X" or "named X"."""
        titles, before, earlier = lexicon().own["titles"], self.folded[at - 1], self.folded[at - 2]
        if before == ".":
            return earlier in ("mr", "mrs", "ms", "dr", "prof")
        return self.is_capitalised(at - 1) if before == "miss" else before in titles

    def is_introduced(self, at: int) -> bool:
        """With a title, or as in "my roommate X"."""
        own = lexicon().own
        if self.folded[at] in own["modal"] and not self.is_capitalised(at):
            return self.folded[at - 1] == "named"
        return self.is_titled(at) or self.folded[at - 1] in own["relations"]

    def acts(self, at: int) -> bool:
        """As in "X said" or "X and I"."""
        own, after = lexicon().own, self.folded[at + 1]
        is_subject = after in own["personal_verbs"] or (after, self.folded[at + 2]) == ("and", "i")
        return is_subject and self.folded[at - 1] not in own["before_thing"]

    def is_thing(self, at: int) -> bool:
        """As in "the X", "in X" or "X Hall"."""
        own = lexicon().own
        if self.folded[at + 1] in own["after_place"]:
            return True
        return self.folded[at - 1] in own["before_thing"] and self.folded[at - 2] not in own["takes_person"]

    def may_be_thing(self, at: int) -> bool:
        """Weaker signs, which never outweigh a listed first name: "my X", "at X", "went to X"."""
        own, before, earlier = lexicon().own, self.folded[at - 1], self.folded[at - 2]
        if before in ("at", "on"):
            return earlier not in own["takes_person"]
        if before in ("to", "from"):
            return earlier in own["travel"]
        return before in own["possessives"] or before in own["takes_thing"]


def split(*texts: str) -> Sentences:
    written = ["", ""]
    for text in texts:
        text = unicodedata.normalize("NFKC", text)
        if "#" in text and CAMEL_CASE.search(text):
            text = HASHTAG.sub(lambda tag: CAMEL_JOIN.sub(" ", tag[0]), text)
        written += chain(*map(_pieces, text.split(" ")), ("", ""))
    folded = {word: word.lower() if word.isascii() else fold(word) for word in set(written)}
    return Sentences(written, list(map(folded.__getitem__, written)))


_pieces = lru_cache(maxsize=65_536)(PIECE.findall)  # most of what stands between two spaces has come up before
