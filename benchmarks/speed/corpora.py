"""The commands whose cost depends on the corpus."""

import json
from pathlib import Path

from benchmarks.speed.measuring import bot, peer, row

SIX_MONTHS = 4380
MARKOVIFY_SECONDS = 40
MOST_DICTIONARY_BYTES = 12_000_000  # past this it needs many gigabytes


def measure(home: Path, file: Path, training_seconds: int) -> None:
    bot(home, "init")
    row(f"**{file.name}**", "", "", "")
    row("`import`", bot(home, "import", file), "", "")
    fitting = bot(home, "train", "ngram", "--json", runs=3)
    if file.stat().st_size < MOST_DICTIONARY_BYTES:
        theirs = peer("dictionary", home, json.loads(fitting.output)["ngram"]["order"])
        ratio = f"{theirs.seconds / fitting.seconds:.1f}x, in {fitting.megabytes / theirs.megabytes:.2f} of the memory"
        row("`train ngram`", fitting, f"dictionary: {theirs}", ratio)
    else:
        row("`train ngram`", fitting, "", "")
    training = bot(home, "train", "rnn", "--seconds", training_seconds, "--seed", 0)
    row(f"`train rnn --seconds {training_seconds}`", training, "", "")

    theirs = peer("markovify_posts", home, SIX_MONTHS, MARKOVIFY_SECONDS)
    for mix in ("ngram", "rnn:1,ngram:2"):
        ours = bot(home, "refill", "--replace", "--seed", 0, BOT_MIX=mix)
        ratio = SIX_MONTHS / ours.seconds / (int(theirs.output) / theirs.seconds)
        row(f"`refill`, {mix}", ours, f"markovify: {int(theirs.output):,} posts in {theirs}", f"{ratio:.2f}x")
    plain, batched = json.loads(peer("samplers", home).output)
    row(
        "Raw RNN characters a second", f"{batched:,.0f}", f"one post at a time: {plain:,.0f}", f"{batched / plain:.0f}x"
    )
    for command in ("sample", "evaluate", "corpus stats"):
        row(f"`{command}`", bot(home, *command.split()), "", "")
