"""Plain text files."""

import pytest

POSTS = ["I iron my socks.\nAll of them.", "The owl is back 🦉", "Lunch was a mint.", "No regrets, one cardigan."]
LINES = POSTS[1:]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("between", ["\n\n", "\n \n\n", "\n---\n", "\n\n*****\n\n", "\n%\n", "\0"])
def test_posts_are_cut_at_what_the_file_puts_between_them(bot, between, line_end):
    assert bot.imported("a.txt", between.join(POSTS).replace("\n", line_end)) == POSTS


def test_a_stray_nul_at_a_lines_end_divides_nothing(bot):
    assert bot.imported("a.txt", "one\ntwo\0\nthree") == ["one", "two", "three"]


def test_numbered_posts_may_hold_blank_lines(bot):
    posts = ["first\n\nstill first", *LINES]
    assert bot.imported("a.txt", "\n".join(f"#{n} {text}" for n, text in enumerate(posts))) == posts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_changes_nothing(bot, encoding):
    assert bot.imported("a.txt", "\n".join(LINES).encode(encoding)) == LINES


def test_another_encoding_is_named_and_never_guessed(bot):
    content = "tea\ncrêpes – €2".encode("cp1252")
    assert "--encoding" in bot.refusal("a.txt", content)
    assert "not a known encoding" in bot.refusal("a.txt", content, "--encoding", "klingon")
    assert bot.imported("a.txt", content, "--encoding", "cp1252") == ["tea", "crêpes – €2"]


def test_a_file_that_reads_two_ways_needs_split(bot):
    content = "a\nb\nc\n\nd\ne"
    assert "--split paragraphs" in bot.refusal("a.txt", content)
    assert bot.imported("a.txt", content, "--split", "paragraphs") == ["a\nb\nc", "d\ne"]
