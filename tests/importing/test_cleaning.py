"""What counts as a post."""

import pytest


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("  Case and 🦆 stay \n", "Case and 🦆 stay"),
        ("one\r\ntwo\rthree\u2028four", "one\ntwo\nthree\nfour"),
        ("cafe\u0301", "café"),
        ("a &amp; b <br>", "a &amp; b <br>"),
        ("bell\x07 and half \ud83d an emoji", "bell and half  an emoji"),
        ("👩‍🔬 a\tb", "👩‍🔬 a\tb"),
        ("\x1b[32mgreen\x1b[0m", "green"),
        ("#12 numbered", "numbered"),
        ("#12: numbered", "numbered"),
        ("#12 - numbered", "numbered"),
        ('#12\n"quoted"', "quoted"),
        ("“#12 inside”", "inside"),
        ('"she said "no" twice"', 'she said "no" twice'),
        ('"Hi" and "bye"', '"Hi" and "bye"'),
        ("#12 #13 only the first goes", "#13 only the first goes"),
        ("see #12", "see #12"),
        ("#2020vision is a tag", "#2020vision is a tag"),
    ],
)
def test_a_text_is_kept_as_written_less_its_number_and_quotes(bot, written, kept):
    assert bot.imported("a.json", [written, "plain"]) == [kept, "plain"]


@pytest.mark.parametrize(("numbered", "kept"), [(3, True), (4, False)])
def test_unnumbered_posts_go_once_four_in_five_are_numbered(bot, numbered, kept):
    texts = bot.imported("a.json", ["We are back", "", *(f"#{n} post {n}" for n in range(numbered))])
    assert ("We are back" in texts) == kept
    assert len(texts) == numbered + kept


def test_the_report_counts_each_reason(bot):
    report = bot.json("import", bot.file("a.json", ["one", "#2 one", "One", " ", "x" * 63_207]))
    assert (report["added"], report["dropped"]) == (2, {"repeat": 1, "empty": 1, "too long": 1})
