import pytest

from generator import form


@pytest.mark.parametrize(
    "text",
    ['He said "hi', 'He left" today', "(so", "so)", "([so)]", "“so", 'a" b "c', "a 'so called friend", "他说「好"],
)
def test_an_unclosed_pair_is_found(text):
    assert form.has_unclosed_pair(text)


@pytest.mark.parametrize(
    "text",
    [
        'He said "hi (twice)" to me.',
        "Fine :) really :-(",
        "My parents' car isn't 'fast' at all",
        "Get 'em",
        "Ta ütles „tere“ mulle",
        "他说「好」。",
    ],
)
def test_closed_pairs_smileys_and_apostrophes_pass(text):
    assert not form.has_unclosed_pair(text)


def test_loops():
    assert form.loops(["i", "want", "to", "go", "and", "i", "want", "to", "go"])
    assert not form.loops(["i", "want", "to", "go", "and", "i", "want", "to", "stay"])


def test_endings_and_references():
    assert form.ends_in_mid_air("I went home and,")
    assert not form.ends_in_mid_air("I went home :-")
    assert form.cites_a_post("Same as #1041")
    assert not form.cites_a_post("We are #1 today")
