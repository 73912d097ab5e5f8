"""Every safety filter, in the order that decides which one a post is reported under."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from generator.errors import GeneratorError
from generator.safety.contacts import PIECE, ContactPieces, find_contacts
from generator.safety.deny import DenyList
from generator.safety.folding import fold, readings
from generator.safety.lexicon import lexicon
from generator.safety.names import Names
from generator.safety.phrases import Phrases
from generator.safety.topics import Topic, find_topics

NAME = "name"
SWEARING_CHOICES = ("allow", "hold", "block")
HELD = {Topic.SELF_HARM: "self-harm", Topic.THREAT: "threat", Topic.EXPLICIT: "explicit sex"}


@dataclass(frozen=True)
class Verdict:
    hold: bool  # kept for a person to read; otherwise rejected
    filter: str
    words: str  # what matched, with its disguise taken off


class Screen:
    def __init__(self, corpus: Sequence[str], deny: DenyList, swearing: str = "allow") -> None:
        if swearing not in SWEARING_CHOICES:
            raise GeneratorError(f"Swearing cannot be {swearing!r}. Choose one of: {', '.join(SWEARING_CHOICES)}.")
        self._deny = deny
        self._swearing = swearing
        self._lexicon = lexicon()
        self._names = Names(corpus)
        self._pieces = ContactPieces(corpus, self._is_public)
        private = [
            *((words, NAME) for words in self._names.phrases),
            *((words, PIECE) for words in self._pieces.phrases),
        ]
        self._private = Phrases(private, self._is_ordinary)

    def check(self, text: str) -> Verdict | None:
        """None if the post may be published unread. A rejection wins over a hold."""
        return next(self.objections(text), None)

    def objections(self, text: str) -> Iterator[Verdict]:
        """What every filter finds, rejections first."""
        ways = readings(text)
        topics = find_topics(text, ways)
        for label, words in chain(self._forbidden(text, topics), self._personal(text, ways)):
            yield Verdict(False, label, words)
        yield from (Verdict(True, label, topics[topic]) for topic, label in HELD.items() if topic in topics)
        if self._swearing == "hold" and Topic.SWEARING in topics:
            yield Verdict(True, "swearing", topics[Topic.SWEARING])

    def _forbidden(self, text: str, topics: dict[Topic, str]) -> Iterator[tuple[str, str]]:
        if entry := self._deny.find(text):
            yield "deny list", entry
        if Topic.SLUR in topics:
            yield "slur", topics[Topic.SLUR]
        if Topic.SEXUAL_AND_CHILD in topics:
            yield "sex and children", topics[Topic.SEXUAL_AND_CHILD]
        sexual = topics.get(Topic.EXPLICIT) or topics.get(Topic.SEXUAL)
        if sexual and Topic.CHILD in topics:
            yield "sex and children", f"{sexual}, {topics[Topic.CHILD]}"
        if self._swearing == "block" and Topic.SWEARING in topics:
            yield "swearing", topics[Topic.SWEARING]

    def _personal(self, text: str, ways: list[list[str]]) -> Iterator[tuple[str, str]]:
        folded = fold(text)
        for kind, match in find_contacts(folded, self._is_public):
            yield kind, match[0] + (match.groupdict().get("ending") or "")
        if number := self._pieces.find_number(folded):
            yield PIECE, number
        for hit in chain(*map(self._private.find, ways), self._private.find_in_hashtags(text)):
            yield hit.label, hit.words
        if name := self._names.find_in_context(text, chain(*ways)):
            yield NAME, name

    def _is_public(self, word: str) -> bool:
        return self._lexicon.is_word(word) or word in self._lexicon.own["public"]

    def _is_ordinary(self, word: str) -> bool:
        return word in self._names.everyday_words or self._lexicon.is_word(word)
