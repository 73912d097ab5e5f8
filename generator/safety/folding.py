"""Text with its disguises taken off: case, accents, look-alike letters, leetspeak and invisible characters."""

import re
import unicodedata

import regex

from trainer.words import UNSPACED, Translation

# Korean has spaces, but joins particles to the word, so it too is matched a character at a time.
SINGLES = rf"{UNSPACED}\p{{Hangul}}"
# Marks, format characters, and the fillers that draw as nothing although Unicode calls them letters.
INVISIBLE = regex.compile(r"[\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}]")
FORMAT_CHARACTER = regex.compile(r"\p{Cf}")
LATIN_VARIANT = re.compile(r".*(?:LATIN|REGIONAL INDICATOR).* (?:LETTER|CAPITAL|SCRIPT|DOTLESS) ([A-Z])(?: WITH .*)?")
# By the shape of either case, not by sound, so that a Russian or Greek word folds alike in capitals and in lower case.
LOOK_ALIKES = {
    **dict(zip("авгеіјкмнопрсѕтухһԁԛԝӏүѵ", "abreijkmhonpcstyxhdqwlyv", strict=True)),
    **dict(zip("αβγεζηικμνορτυχωϳɑօսոհ", "abyeznikmvoptuxwjaounh", strict=True)),
    **dict(zip("’‘`ʼ‐‒–−。", "''''----.", strict=True)),
}
# These capitals look like other Latin letters than their lower case does.
GREEK_CAPITALS = str.maketrans("ΗΝΥ", "HNY")

TOKEN = regex.compile(rf"(?<=\w)'s\b|[[\p{{L}}\p{{N}}]--[{SINGLES}]]+|[{SINGLES}]", regex.VERSION1)
ASCII_TOKEN = re.compile(r"(?<=\w)'s\b|[a-z0-9]+")
# Written out, so that "he'll" and "who're" are not taken for other words.
CONTRACTIONS = {"'ll": " will", "'re": " are", "'m": " am", "'ve": " have", "'d": " would", "'t": "t"}
CONTRACTION = re.compile(r"'(?<=\w')(?:ll|re|m|ve|d|t)\b")
CAMEL_JOIN = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
CAMEL_CASE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}")

LEET_SIGN = re.compile(r"[0-9@$|*€]|![^\W\d]")
LEET_WORD = re.compile(r"(?:[\w@$|*€]|!(?=\w))+")
QUANTITY = re.compile(r"[$€]?\d+(?:[ap]m|st|nd|rd|th|[skmx])?|\W{2,}")
LEET = [str.maketrans("0345789@$€!1|*", f"oeastbgasei{rest}") for rest in ("ili", "llu", "ila", "ile", "ilo")]


def _fold_character(character: str) -> str:
    folded = ""
    for part in INVISIBLE.sub("", unicodedata.normalize("NFKD", character).casefold()):
        variant = LATIN_VARIANT.fullmatch(unicodedata.name(part, ""))
        folded += LOOK_ALIKES.get(part) or (variant[1].lower() if variant else str(unicodedata.decimal(part, part)))
    return folded


FOLDING = Translation(_fold_character)


def fold(text: str) -> str:
    """Lower case, with every look-alike as the plain letter. For comparing only: Russian comes out half Latin."""
    if text.isascii():
        return text.lower().replace("`", "'")
    return unicodedata.normalize("NFC", text.translate(FOLDING))


def tokens(folded: str) -> list[str]:
    """The words of folded text. A possessive "'s" is a token of its own."""
    spelled_out = CONTRACTION.sub(lambda match: CONTRACTIONS[match[0]], folded)
    return ASCII_TOKEN.findall(spelled_out) if spelled_out.isascii() else TOKEN.findall(spelled_out)


def readings(text: str) -> list[list[str]]:
    """The tokens of each way to read the text. Most posts have only the first, plain one."""
    folded = fold(text)
    versions = [folded]
    if CAMEL_CASE.search(text):
        versions.append(fold(CAMEL_JOIN.sub(" ", text)))
    if not text.isascii():
        # An invisible character may stand in for a space as well as hide inside a word.
        others = text.translate(GREEK_CAPITALS), FORMAT_CHARACTER.sub(" ", text)
        versions += [fold(other) for other in others if other != text]
    if LEET_SIGN.search(folded):
        versions += _without_leet(folded)
    return [tokens(version) for version in dict.fromkeys(versions)]


def _without_leet(folded: str) -> list[str]:
    """One version for each thing that "1" and "*" may stand for. Numbers, prices and times stay as they are."""
    chunks = folded.split()
    versions = [chunks.copy() for _ in LEET]
    for at, chunk in enumerate(chunks):
        if chunk.isalpha() or not LEET_SIGN.search(chunk):
            continue
        # A lone digit is a letter only among other lone characters, as in "h 3 l l o".
        among_singles = sum(len(near) == 1 for near in chunks[max(at - 2, 0) : at + 3]) >= 3
        if not (among_singles or any(map(str.isalpha, chunk))):
            continue
        for version, table in zip(versions, LEET, strict=True):
            version[at] = _decode(chunk, table)
    return [" ".join(version) for version in versions if version != chunks]


def _decode(chunk: str, table: dict[int, int]) -> str:
    def letters(match: re.Match[str]) -> str:
        word = match[0].strip("*")
        return word if len(word) > 1 and QUANTITY.fullmatch(word) else word.translate(table)

    return LEET_WORD.sub(letters, chunk)
