"""The corpus survives repeats, bad files and damage."""

import pytest


def test_importing_twice_changes_nothing(bot):
    bot.imported("a.txt", "one\ntwo")
    before = bot.home.corpus.read_bytes()
    assert bot.json("import", bot.folder / "a.txt")["added"] == 0
    assert bot.home.corpus.read_bytes() == before


def test_new_posts_go_last_with_their_source_and_only_the_owner_can_read_them(bot):
    bot.imported("a.txt", "one\ntwo")
    bot.imported("b.txt", "three\none")
    assert [(post["text"], post["source"]) for post in bot.posts] == [
        ("one", "a.txt"),
        ("two", "a.txt"),
        ("three", "b.txt"),
    ]
    assert bot.home.corpus.stat().st_mode & 0o077 == 0


def test_one_bad_file_keeps_all_of_them_out(bot):
    bot.imported("a.txt", "one")
    result = bot.run("import", bot.file("good.txt", "two"), bot.file("bad.json", '["three"'), status=1)
    assert "bad.json" in result.stderr
    assert bot.texts == ["one"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (b'{"text": "cut', "damaged at line 2"),
        (b"\xff\xfe\xfa", "damaged at line 2"),
        (b'{"text": 5, "source": "a", "format": 1}', "damaged at line 2"),
        (b'{"format": 99}', "newer release"),
    ],
)
def test_a_damaged_corpus_is_named_and_left_as_it_is(bot, line, advice):
    bot.imported("a.txt", "one")
    bot.home.corpus.write_bytes(damaged := bot.home.corpus.read_bytes() + line)
    assert advice in bot.run("import", bot.file("b.txt", "two"), status=1).stderr
    assert bot.home.corpus.read_bytes() == damaged
