"""What a post is about, as far as its words tell: slurs, sex, children, self-harm, threats and swearing."""

import tomllib
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache
from importlib import resources
from itertools import product

from generator.safety.folding import fold, tokens
from generator.safety.lexicon import lexicon, slurs
from generator.safety.phrases import Phrases


class Topic(StrEnum):
    SLUR = auto()
    SELF_HARM = auto()
    THREAT = auto()
    EXPLICIT = auto()
    SEXUAL = auto()
    CHILD = auto()
    SEXUAL_AND_CHILD = auto()
    SWEARING = auto()
    INNOCENT = auto()


def find_topics(text: str, readings: list[list[str]]) -> dict[Topic, str]:
    """The first words that match each topic."""
    found: dict[Topic, str] = {}
    for reading in readings:
        hits = list(_phrases().find(reading))
        excused = {at for hit in hits if hit.label is Topic.INNOCENT for at in range(hit.start, hit.end)}
        for hit in hits:
            if hit.label is Topic.SWEARING or hit.end - 1 not in excused:
                found.setdefault(hit.label, hit.words)
    for hit in _phrases().find_in_hashtags(text):
        found.setdefault(hit.label, hit.words)
    return found


@cache
def _phrases() -> Phrases[Topic]:
    listed = tomllib.loads(resources.files(__package__).joinpath("topics.toml").read_text("utf-8"))
    entries = [(words, Topic(name)) for name, lines in listed.items() for line in lines for words in _expand(line)]
    for slur in [*slurs(), *lexicon().own["unlisted_slurs"]]:
        plural = slur[:-1] + "ies" if slur.endswith("y") else slur + "s"
        entries += [(tokens(fold(form)), Topic.SLUR) for form in (slur, plural)]
    return Phrases(entries, lexicon().is_word)


def _expand(line: str) -> Iterator[list[str]]:
    slots = [slot.replace("?", "|").split("|") for slot in line.split()]
    for choice in product(*slots):
        yield tokens(" ".join(choice))
