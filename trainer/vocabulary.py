"""Text as numbers: a number for each character, or for each word and punctuation mark."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import regex
from numpy.typing import NDArray

from trainer.words import PIECE, SPACED_LETTER

Ids = NDArray[np.int32]

END = 0  # stands before and after every post
UNKNOWN = 1  # any token that the vocabulary lacks
END_MARK, UNKNOWN_MARK = "\0", "\1"
MOST_WORDS = 20_000
NOT_BASIC = re.compile(r"""[^\0a-z \n'.,?!0-9@#<>/:;\-"()]""")
LOOSE_SPACE = re.compile(r"(?<!\s)\s+\0\s*|\0\s+")
STARTS_A_WORD = regex.compile(SPACED_LETTER, regex.VERSION1).match


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def in_alphabet(text: str, alphabet: str) -> str:
    """The basic alphabet drops characters, and then any space that this leaves around a post."""
    return LOOSE_SPACE.sub(END_MARK, NOT_BASIC.sub("", text.lower())) if alphabet == "basic" else text


@dataclass(frozen=True)
class Vocabulary:
    tokens: Sequence[str]  # by id
    alphabet: str = "full"
    is_words: ClassVar[bool] = False

    @staticmethod
    def of(texts: Iterable[str], alphabet: str = "full") -> "Vocabulary":
        characters = set(in_alphabet("".join(texts), alphabet)) - {END_MARK, UNKNOWN_MARK}
        return Vocabulary([END_MARK, UNKNOWN_MARK, *sorted(characters)], alphabet)

    @staticmethod
    def from_settings(settings: Mapping[str, Any]) -> "Vocabulary":
        return (WordVocabulary if settings["words"] else Vocabulary)(settings["tokens"], settings["alphabet"])

    def to_settings(self) -> dict[str, Any]:
        return {"tokens": list(self.tokens), "alphabet": self.alphabet, "words": self.is_words}

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def _points(self) -> NDArray[np.uint32]:
        return code_points("".join(self.tokens))

    @cached_property
    def _table(self) -> Ids:
        table = np.full(self._points.max() + 2, UNKNOWN, np.int32)
        table[self._points] = np.arange(len(self))
        return table

    def encode(self, text: str) -> Ids:
        return self._table.take(code_points(in_alphabet(text, self.alphabet)), mode="clip")

    def encode_posts(self, texts: Sequence[str]) -> Ids:
        """END, the first post, END, the second post, ..., END."""
        return self.encode(END_MARK + END_MARK.join(texts) + END_MARK)

    def decode(self, ids: Ids) -> str:
        return self._points[ids].tobytes().decode("utf-32-le")

    def per_character(self, nats: float, texts: Sequence[str]) -> float:
        """`nats` is the loss summed over the tokens of the posts. The end of each counts as a character."""
        return nats / (len(in_alphabet(END_MARK + END_MARK.join(texts) + END_MARK, self.alphabet)) - 1)


class WordVocabulary(Vocabulary):
    """A token holds the space before it, so the spacing is learned with the words."""

    is_words = True

    @staticmethod
    def of(texts: Iterable[str], alphabet: str = "full", min_count: int = 1) -> "WordVocabulary":
        counts = Counter(piece for text in texts for piece in PIECE.findall(in_alphabet(text, alphabet)))
        kept = sorted(piece for piece, count in counts.most_common(MOST_WORDS) if count >= min_count)
        return WordVocabulary([END_MARK, UNKNOWN_MARK, *kept], alphabet)

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {token: number for number, token in enumerate(self.tokens)}

    def _pieces(self, text: str) -> list[str]:
        return PIECE.findall(in_alphabet(text, self.alphabet))

    def encode(self, text: str) -> Ids:
        return np.array([self._ids.get(piece, UNKNOWN) for piece in self._pieces(text)], np.int32)

    def decode(self, ids: Ids) -> str:
        text = ""
        for token in (self.tokens[number] for number in ids):
            text += " " + token if STARTS_A_WORD(token) and STARTS_A_WORD(text[-1:]) else token
        return text

    def per_character(self, nats: float, texts: Sequence[str]) -> float:
        """A rare word also costs its spelling, letter by letter, or trimming more words would look like progress."""
        letters = Counter(END_MARK.join(self.tokens))
        total = letters.total() + len(letters) + 1
        rare = "".join(piece + END_MARK for piece in self._pieces(END_MARK.join(texts)) if piece not in self._ids)
        return super().per_character(nats - sum(math.log((letters[letter] + 1) / total) for letter in rare), texts)
