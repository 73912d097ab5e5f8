"""JSON and JSON Lines of no particular service."""

import json

import pytest

from tests.importing.running import SECRET

POSTS = ["I talk to the kettle.", "Two lines,\none thought."]
RECORDS = [{"id": n, "message": text} for n, text in enumerate(POSTS)]


@pytest.mark.parametrize(
    "content",
    [
        POSTS,
        RECORDS,
        {"paging": {}, "data": RECORDS},
        json.dumps(RECORDS, indent=2),
        "\r\n\r\n".join(map(json.dumps, RECORDS)),
        "\n".join(json.dumps({"data": [record]}) for record in RECORDS),
    ],
)
@pytest.mark.parametrize("name", ["a.json", "no-suffix"])
def test_every_layout_gives_the_same_posts(bot, name, content):
    assert bot.imported(name, content) == POSTS


def test_two_likely_fields_are_listed_for_column(bot):
    records = [{"wish": "I wish for more soup.", "fear": "I fear the soup is gone."}]
    assert "'wish', 'fear'" in bot.refusal("a.json", records)
    assert "'wish', 'fear'" in bot.refusal("a.json", records, "--column", "hope")
    assert bot.imported("a.json", records, "--column", "fear") == ["I fear the soup is gone."]


@pytest.mark.parametrize(
    "mark",
    [
        {"visibility": "direct"},
        {"is_published": False},
        {"private": True},
        {"deleted_at": "2026-01-01"},
        {"in_reply_to_id": "7"},
        {"is_retweet": True},
    ],
)
def test_a_marked_record_reaches_neither_corpus_nor_screen(bot, mark):
    assert bot.imported("a.json", [*RECORDS, {"message": SECRET, **mark}]) == POSTS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[\n"one",\n"tw', "cut off at line 3"),
        ('{"text": "a"}\n{"text": oops}\n{"text": "b"}', "broken at line 2, column 10"),
        ("[" * 1_000_000, "nested too deeply"),
        ("[null]", "no posts"),
        (" \n", "empty"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused_with_its_place_and_cause(bot, content, cause):
    assert cause in bot.refusal("a.json", content)
