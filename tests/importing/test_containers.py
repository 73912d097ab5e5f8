"""Folders, zips, compressed files and standard input, and the limits on them."""

import bz2
import gzip
import lzma
import os
from compression import zstd

import pytest

from tests.importing.running import SECRET
from trainer.readers import limits

MEMBERS = {
    "2025/a.txt": "one",
    "b.csv": "id,text\n1,two",
    "empty.txt": "",
    "photo.jpg": b"\xff\xd8",
    "README.txt": SECRET,
    "direct_messages/c.txt": SECRET,
    ".hidden/d.txt": SECRET,
    "__MACOSX/._b.csv": b"\0\5\x16\xff",
}


def test_a_zip_gives_the_files_that_may_hold_posts(bot):
    report = bot.json("import", bot.zip("a.zip", MEMBERS))
    assert [(post["text"], post["source"]) for post in bot.posts] == [
        ("one", "a.zip/2025/a.txt"),
        ("two", "a.zip/b.csv"),
    ]
    assert report["dropped"] == {"file not read": 5}


def test_a_folder_gives_its_zips_too_and_does_not_wait_on_a_pipe(bot):
    for name, content in MEMBERS.items():
        bot.file(f"posts/{name}", content)
    bot.zip("posts/c.zip", {"c.txt": "three"})
    bot.zip("posts/part2.zip", {"your_facebook_activity/posts/media/1.jpg": ""})
    os.mkfifo(bot.folder / "posts" / "pipe.txt")
    bot.run("import", bot.folder / "posts")
    assert bot.texts == ["one", "two", "three"]


def test_a_bots_home_is_not_a_folder_of_posts(bot):
    assert "a bot's home" in bot.refusal_of(bot.home.root)


def test_a_bad_member_is_named(bot):
    archive = bot.zip("a.zip", {"a.txt": "one", "in/b.json": "[\n1,"})
    assert "a.zip/in/b.json: the JSON is cut off at line 2" in bot.refusal_of(archive)


@pytest.mark.parametrize(("suffix", "packer"), [("gz", gzip), ("bz2", bz2), ("xz", lzma), ("zst", zstd)])
def test_a_compressed_dump_is_read_unless_damaged(bot, suffix, packer):
    packed = packer.compress(b'{"text": "one"}\n{"text": "two"}\n')
    assert "damaged" in bot.refusal(f"a.ndjson.{suffix}", packed[:-9])
    assert "damaged" in bot.refusal(f"a.ndjson.{suffix}", b"not packed at all")
    assert bot.imported(f"a.ndjson.{suffix}", packed) == ["one", "two"]


@pytest.mark.parametrize("content", [b"one\ntwo", b'["one", "two"]', b"id;text\n1;one\n2;two", None])
def test_standard_input_is_told_by_its_content(bot, content):
    bot.run("import", "-", input=content or bot.zip("a.zip", {"a.txt": "one\ntwo"}).read_bytes())
    assert bot.texts == ["one", "two"]


def test_format_overrules_the_name(bot):
    assert "not a known format" in bot.refusal("a.json", "one", "--format", "yaml")
    assert bot.imported("a.json", "one, two", "--format", "text") == ["one, two"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.png", b"\x89PNG", "image/png"),
        ("a.txt", "<!DOCTYPE html><p>one", "web page"),
        ("a.tar.gz", b"\x1f\x8b", "tar xf"),
        ("a.zip", b"PK\3\4 and no more", "damaged"),
        ("a.txt", b"one\ntwo\nthr\xe9e", "at line 3"),
    ],
)
def test_what_is_not_posts_is_refused_by_its_cause(bot, name, content, cause):
    assert cause in bot.refusal(name, content)


def test_what_unpacks_too_far_is_refused_but_photos_do_not_count(bot, monkeypatch):
    monkeypatch.setattr(limits, "ANY_EXPANSION_BYTES", 1000)
    padding = b"a\n" * 500_000
    assert "100 times" in bot.refusal_of(bot.zip("a.zip", {"a.txt": padding}))
    assert "100 times" in bot.refusal("a.txt.gz", gzip.compress(padding))
    assert "100 times" in bot.refusal_of(bot.zip("a.xlsx", {"xl/workbook.xml": padding}))
    bot.run("import", bot.zip("b.zip", {"a.txt": "one", "a.bmp": padding}))


def test_a_file_over_the_limit_is_refused_unread(bot):
    path = bot.file("a.json", "[")
    os.truncate(path, limits.MAX_BYTES + 1)
    assert "over 1,000 MB" in bot.refusal_of(path)


def test_a_dry_run_reports_with_examples_and_writes_nothing(bot):
    report = bot.run("import", "--dry-run", bot.file("a.txt", "one\ntwo\ntwo")).stdout
    assert report.splitlines() == [
        "Would add 2 posts. The corpus would hold 2.",
        "    one",
        "    two",
        "Dropped 1: repeat",
        "    two",
    ]
    assert not bot.home.corpus.exists()
