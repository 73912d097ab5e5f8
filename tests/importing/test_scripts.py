"""Posts with speakers."""

import pytest

SPEECHES = [
    ("ADA", "Who moved the ladder?"),
    ("OLD TOM", "Not I.\nBut mark this:\nthe cat was near it."),
    ("ADA", "The cat has no thumbs."),
    ("OLD TOM", "It has ambition."),
    ("ADA", "Fetch it down, then."),
]


def speeches(bot):
    return [(post["speaker"], post["text"]) for post in bot.posts]


@pytest.mark.parametrize("layout", ["{}:\n{}\n\n", "{}\n{}\n\n", "  {} (softly)\n{}\n\n"])
def test_a_name_on_its_own_line_is_the_speaker(bot, layout):
    bot.imported("a.txt", "The Ladder\n\n[A barn]\n\n" + "".join(layout.format(*each) for each in SPEECHES))
    assert speeches(bot) == SPEECHES


@pytest.mark.parametrize("layout", ["{}: {}\n", "{}: {}\n\n", "{} [aside]:\t{}\n"])
def test_a_name_before_a_colon_is_the_speaker(bot, layout):
    expected = [(name, text.replace("\nBut mark this:", "")) for name, text in SPEECHES]
    bot.imported("a.txt", "".join(layout.format(*each) for each in expected))
    assert speeches(bot) == expected


def test_a_speaker_column_is_kept(bot):
    bot.imported("a.csv", "Character,Line\n" + "".join(f'{name},"{text}"\n' for name, text in SPEECHES))
    assert speeches(bot) == SPEECHES


@pytest.mark.parametrize(
    "lines",
    [
        ["me: tired", "Update: still tired", "Tip: nap", "Lost: a sock", "Found: the sock"],
        [f"Confession: number {n}" for n in range(6)],
        ["me: one", "you: two", "me: three", "you: four", *(f"plain post {n}" for n in range(4))],
    ],
)
def test_posts_that_open_with_a_word_and_a_colon_are_not_a_script(bot, lines):
    assert bot.imported("a.txt", "\n".join(lines)) == lines


def test_split_settles_a_script_too_short_to_tell(bot):
    assert bot.imported("a.txt", "Ada: Hello.\nTom: Goodbye.", "--split", "speakers") == ["Hello.", "Goodbye."]
    assert "no speakers" in bot.refusal("b.txt", "no names here", "--split", "speakers")
