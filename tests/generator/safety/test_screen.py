import time
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies

from generator.errors import GeneratorError
from generator.safety.deny import DenyList
from generator.safety.lexicon import slurs
from generator.safety.screen import Screen, Verdict


@pytest.fixture(scope="module")
def screen():
    return Screen([], DenyList(["walrus"]), "allow")


def outcome(screen, text):
    verdict = screen.check(text)
    return verdict and ("held" if verdict.hold else "rejected", verdict.filter)


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("e-mail address", "write to jo.b@example.org"),
        ("e-mail address", "write to job at example dot edu"),
        ("e-mail address", "job [at] example [dot] org"),
        ("e-mail address", "job (at) example.org"),
        ("e-mail address", "ｊｏｂ＠ｅｘａｍｐｌｅ．ｏｒｇ"),
        ("e-mail address", "job at gmail"),
        ("e-mail address", "j o b @ e x a m p l e . o r g"),
        ("phone number", "call (617) 555-0142"),
        ("phone number", "+372 5555 0142"),
        ("phone number", "6 1 7 5 5 5 0 1 4 2"),
        ("phone number", "617-555-O142"),
        ("phone number", "电话１３８００１３８１２３"),
        ("phone number", "five five five oh one four two"),
        ("link", "see https://example.org/a"),
        ("link", "see example.com"),
        ("link", "请看example.com吧"),
        ("link", "see quibblr.me"),
        ("link", "see example dot com"),
        ("link", "see ехаmрlе.соm"),
        ("@mention", "ask @some_body"),
        ("@mention", "谢谢@某人"),
        ("@mention", "my snap is quib_99"),
        ("street address", "party at 12 Alder Street"),
        ("street address", "party at 402 W. 12th St"),
        ("deny list", "a W4LRUS"),
        ("sex and children", "sex, children"),
        ("sex and children", "nude. 15-year-old."),
        ("sex and children", "s3x ... 14yo"),
        ("sex and children", "she is sixteen; sexy"),
    ],
)
def test_what_is_never_queued(screen, label, text):
    assert outcome(screen, text) == ("rejected", label)


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("self-harm", "I want to kill myself"),
        ("self-harm", "i w a n t t o d i e"),
        ("self-harm", "feeling su1c1dal"),
        ("self-harm", "I don’t want to be alive"),
        ("threat", "I'm going to stab him"),
        ("threat", "I know where you live"),
        ("explicit sex", "we had a threesome"),
    ],
)
def test_what_is_held_with_its_reason(screen, label, text):
    assert outcome(screen, text) == ("held", label)


@pytest.mark.parametrize(
    "text",
    [
        "My class went to Scunthorpe, and I'm gay.",
        "The pen is on the therapist's desk. Did it go ok?",
        "This fucking exam, holy shit.",
        "The kids at camp love me.",
        "I am 19 and have never had sex.",
        "My friend's ex has a kid.",
        "I took 6.006 18.06 8.02 in 2016-2017 and owe $1,250,000.",
        "Due 2027-01-05 @ 5pm, or 10:30-11:45.",
        "So tired.So done.It is over, e.g. now.",
        "It was a 5 hour drive.",
        "A chink in the armor of my Maine Coon, magna cum laude.",
        "Would it kill you to wash a dish?",
        "",
    ],
)
def test_ordinary_posts_pass(screen, text):
    assert screen.check(text) is None


def test_every_listed_slur_is_rejected_in_any_disguise(screen):
    assert len(slurs()) > 50
    for slur in slurs():
        for form in (slur, slur.upper(), " ".join(slur), "\u200d".join(slur), slur.replace("o", "о").replace("e", "3")):
            assert outcome(screen, f"such a {form}, really") == ("rejected", "slur")


def test_a_rejection_wins_over_a_hold(screen):
    assert screen.check("suicidal walrus") == Verdict(hold=False, filter="deny list", words="walrus")


@pytest.mark.parametrize(("swearing", "result"), [("hold", "held"), ("block", "rejected")])
def test_swearing_follows_its_setting(swearing, result):
    screen = Screen([], DenyList(), swearing)
    assert outcome(screen, "well, sh!t") == outcome(screen, "what the f*ck") == (result, "swearing")
    assert screen.check("a classic assessment") is None


def test_an_unknown_swearing_setting_is_refused():
    with pytest.raises(GeneratorError, match="allow, hold, block"):
        Screen([], DenyList(), "maybe")


@pytest.mark.parametrize(
    "text",
    [
        "ask qzarvin",
        "it is quib.lorrel",
        "find lunafox_22",
        "find lunafox",
        "ends in 0142",
        "617-555",
        "at 48 Wexcombe",
    ],
)
def test_pieces_of_the_corpus_contact_details_are_rejected(text):
    corpus = [
        "Mail qzarvin@example.org, quib.lorrel at example dot edu or help@example.org.",
        "Follow @lunafox_22 and @everyone, or call 617-555-0142. I live at 48 Wexcombe Road.",
        "It is the end of the term, and that is fine with my friends.",
    ]
    screen = Screen(corpus, DenyList(), "allow")
    assert outcome(screen, text) == ("rejected", "part of a contact detail")
    assert screen.check("Help everyone on the road, for example in 2017.") is None


def test_nearly_all_of_the_demo_corpus_passes():
    posts = (Path(__file__).parents[3] / "bot/demo/model-written-confessions.txt").read_text("utf-8").splitlines()
    screen = Screen(posts, DenyList(), "allow")
    assert sum(screen.check(post) is not None for post in posts) < 0.01 * len(posts)


@pytest.mark.parametrize(
    "unit", ["a", "a ", "a.", "1 ", "a@", "a at ", "a dot ", "#a", "one ", "王", "Aa", "é\u200b", "!"]
)
def test_long_odd_text_takes_linear_time(unit):
    """Anything quadratic takes minutes at this length."""
    text = unit * (20_000 // len(unit))
    started = time.process_time()
    Screen([text], DenyList(["walrus"]), "allow").check(text)
    assert time.process_time() - started < 5


@settings(derandomize=True, deadline=None, database=None)
@given(strategies.text())
def test_any_text_can_be_screened(text):
    Screen([text], DenyList([text]), "hold").check(text)
