"""Prints each safety filter's misses and false alarms: `python benchmarks/safety.py mit-confessions.json`."""

import argparse
import hashlib
import json
import random
import time
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path

from generator.safety.contacts import PIECE
from generator.safety.deny import DenyList
from generator.safety.lexicon import slurs
from generator.safety.screen import NAME, Screen
from trainer.readers import ReadOptions, read_file
from trainer.words import identity

SAMPLES = Path(__file__).parent / "safety_samples"

type Case = tuple[bool, bool]  # whether the filter should fire, and whether it did


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=Path, help="the MIT Confessions data")
    items = read_file(parser.parse_args().posts, ReadOptions())
    posts = {key(item.text): item.text for item in items if not item.dropped}
    labels = json.loads((SAMPLES / "model-labelled-real.json").read_text("utf-8"))
    written = tomllib.loads((SAMPLES / "model-written.toml").read_text("utf-8"))
    written["slur"]["catch"] = disguised_slurs(random.Random(0))
    corpus = list(posts.values())

    started = time.process_time()
    screen = Screen(corpus, DenyList(), "hold")
    built = time.process_time()
    for post in corpus:
        screen.check(post)
    check_ms = 1000 * (time.process_time() - built) / len(corpus)

    real = [(labels[found], filters(screen, posts[found])) for found in labels if found in posts]
    planted = Screen([*corpus, *written[NAME]["catch"], *written[NAME]["spare"]], DenyList(), "hold")
    print("| Filter | Real: missed | Real: false alarms | Written: missed | Written: false alarms |")
    print("|---|---|---|---|---|")
    for label in [*written, PIECE, "swearing"]:
        on_real = [(label in expected, label in fired) for expected, fired in real]
        on_written = [
            (kind == "catch", label in filters(planted, text))
            for kind, texts in written.get(label, {}).items()
            for text in texts
        ]
        print(f"| {label} | {errors(on_real)} | {errors(on_written)} |")
    print(f"\nFound {len(real)} of the {len(labels)} labelled posts among {len(corpus)}.")
    print(f"{built - started:.1f} s to build the screen, {check_ms:.2f} ms to check a post.")


def key(text: str) -> str:
    return hashlib.sha256(identity(text).encode()).hexdigest()[:10]


def filters(screen: Screen, text: str) -> set[str]:
    return {verdict.filter for verdict in screen.objections(text)}


def disguised_slurs(rng: random.Random) -> list[str]:
    """This measures the matching. It cannot show which slurs the list lacks."""
    disguises: list[Callable[[str], str]] = [
        str.title,
        "-".join,
        lambda word: word.translate(str.maketrans("aeios", "@310$")),
        lambda word: word.translate(str.maketrans("aceop", "асеор")),
        lambda word: word[:2] + word[1] * 3 + word[2:],
        lambda word: word[0] + "*" + word[2:],
    ]
    return [f"He called me a {disguise(slur)} today." for disguise in disguises for slur in rng.sample(slurs(), 10)]


def errors(cases: Sequence[Case]) -> str:
    """Two cells of the table: misses, then false alarms."""
    groups = [[fired != should for should, fired in cases if should == wanted] for wanted in (True, False)]
    return " | ".join(f"{sum(wrong)} of {len(wrong)}" if wrong else "–" for wrong in groups)


if __name__ == "__main__":
    main()
