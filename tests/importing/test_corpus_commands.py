"""`bot corpus stats` and `bot corpus export`."""

import csv
import io

import pytest

from tests.importing.running import Runner

RECORDS = [
    {"text": '=HYPERLINK("a.example")', "time": "2026-01-02", "speaker": "@Ada"},
    {"text": "- one, two\n\n- three 🌧", "time": None, "speaker": None},
    {"text": "'+1 for soup", "time": None, "speaker": None},
    {"text": "'tis plain", "time": None, "speaker": None},
]


def test_stats_count_by_source_and_say_when_it_is_too_little(bot):
    assert "empty" in bot.run("corpus", "stats").stdout
    bot.imported("a.txt", "a\nbb\nbbbbbb")
    bot.imported("b.txt", "ccc")
    stats = bot.json("corpus", "stats")
    assert stats["sources"] == {"a.txt": 3, "b.txt": 1}
    assert (stats["characters"], stats["alphabet"], stats["enough"]) == (12, "bca", False)
    assert (stats["lengths"]["shortest"], stats["lengths"]["longest"]) == (1, 6)
    bot.imported("c.txt", "d" * 50_000)
    assert "Enough for the n-gram." in bot.run("corpus", "stats").stdout


@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv"])
def test_an_export_imports_as_it_was(bot, suffix):
    bot.imported("a.json", RECORDS)
    bot.run("corpus", "export", path := bot.folder / f"out.{suffix}")
    other = Runner(bot.folder / "other")
    other.run("import", path)
    assert other.posts == [record | {"source": path.name} for record in RECORDS]


def test_no_cell_of_an_export_is_a_formula(bot):
    bot.imported("=a.json", RECORDS)
    rows = list(csv.reader(io.StringIO(bot.run("corpus", "export", "--format", "csv").stdout)))
    assert len(rows) == 5
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]


def test_an_export_overwrites_nothing(bot):
    bot.imported("a.txt", "one")
    before = bot.home.corpus.read_bytes()
    assert "exists" in bot.run("corpus", "export", bot.home.corpus, status=1).stderr
    assert bot.home.corpus.read_bytes() == before
