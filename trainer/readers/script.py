"""Scripts and transcripts, in which each speech is a post and keeps its speaker."""

import re
from collections.abc import Iterator

from trainer.cleaning import Item, dropped, normalise
from trainer.errors import TrainerError

NAME = r"[^\W\d_][\w.'’&-]{0,30}(?: [\w.'’&-]{1,30}){0,3}"
MANNER = r"(?: ?[(\[][^\n()\[\]]{0,60}[)\]])?"
LABEL = re.compile(rf"[ \t]*({NAME}){MANNER}(?::(?:[ \t]+|$)|：)")
ALONE = re.compile(rf"[ \t]*({NAME}){MANNER}(:?)[ \t]*$")
DIRECTION = re.compile(r"\[[^\]]*\]|\([^)]*\)|(INT|EXT)\. .*|(ACT|SCENE) [\dIVX]+\b.*")
MIN_SPEECHES = 4
MOST_LINES_PER_SPEECH = 15


def is_script(content: str) -> bool:
    """A few names, taking turns, open nearly every paragraph. Posts that start "me:" or "Update:" do not do that."""
    speakers = [item.speaker for item in _speeches(content) if item.speaker]
    if len(speakers) < MIN_SPEECHES or not 2 <= len(set(speakers)) <= 0.75 * len(speakers):
        return False
    paragraphs = [part for part in re.split(r"\n\s*\n", content) if part.strip()]
    lines = [line for line in content.split("\n") if line.strip()]
    openings = [part.lstrip("\n").partition("\n")[0] for part in paragraphs]
    if len(lines) > MOST_LINES_PER_SPEECH * len(paragraphs) or len(paragraphs) < MIN_SPEECHES:
        openings = [line for line in lines if not line[0].isspace()] or lines
    openings = [line for line in openings if not DIRECTION.fullmatch(line.strip())]
    return len(speakers) >= (0.4 if _names_stand_alone(lines) and len(paragraphs) == 1 else 0.75) * len(openings)


def read_script(content: str) -> list[Item]:
    items = list(_speeches(content))
    if not any(item.speaker for item in items):
        raise TrainerError("it names no speakers. Write `NAME: line`, or choose another `--split`.")
    return items


def _speeches(content: str) -> Iterator[Item]:
    lines = content.split("\n")
    alone = _names_stand_alone(lines)
    spaced = alone and 2 * sum(not line.strip() for line in lines) > sum(bool(_name_alone(line)) for line in lines)
    speaker, said, after_blank = None, list[str](), True
    for line in lines:
        # Verse has short lines that end in a colon. Where blank lines part the speeches, these are not names.
        label = (_name_alone(line) if after_blank or not spaced else None) if alone else LABEL.match(line)
        after_blank = not line.strip()
        if DIRECTION.fullmatch(line.strip()):
            after_blank = True
            yield dropped("stage direction")
        elif label:
            yield from _speech(speaker, said)
            speaker, said = normalise(label[1]), [line[label.end() :].strip()]
        else:
            said.append(line.strip())
    yield from _speech(speaker, said)


def _speech(speaker: str | None, lines: list[str]) -> Iterator[Item]:
    if speaker:
        yield Item("\n".join(lines), speaker=speaker)
    elif any(lines):
        yield dropped("no speaker")


def _name_alone(line: str) -> re.Match[str] | None:
    match = ALONE.match(line)
    return match if match and (match[2] or match[1].isupper()) else None


def _names_stand_alone(lines: list[str]) -> bool:
    alone = sum(bool(_name_alone(line)) for line in lines)
    return alone > sum(bool(LABEL.match(line)) and not ALONE.match(line) for line in lines)
