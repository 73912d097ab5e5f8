"""Damaged copies of good files. For a longer search: FUZZ_EXAMPLES=5000 pytest tests/importing/test_fuzzing.py"""

import gzip
import io
import json
import os
import zipfile

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.invoking import invoke

TEXT, TIME = "I fed the ducks my essay.", "2026-03-01T10:00:00Z"
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"
DOCUMENTS = {
    "posts.json": [{"message": TEXT, "created_time": TIME, "speaker": "ANN"}],
    "graph.json": {"data": [{"id": "1_2", "message": TEXT, "created_time": TIME, "privacy": {"value": "EVERYONE"}}]},
    "your_posts_1.json": [{"timestamp": 1772359200, "data": [{"post": TEXT}], "title": "Ann updated her status."}],
    "outbox.json": {
        "type": "OrderedCollection",
        "orderedItems": [
            {
                "type": "Create",
                "to": [PUBLIC],
                "object": {"type": "Note", "to": [PUBLIC], "content": f"<p>{TEXT}</p>", "published": TIME},
            }
        ],
    },
    "statuses.json": [{"content": f"<p>{TEXT}</p>", "visibility": "public", "reblog": None, "created_at": TIME}],
    "records.json": {"records": [{"value": {"$type": "app.bsky.feed.post", "text": TEXT, "createdAt": TIME}}]},
    "reddit.jsonl": {"subreddit": "ducks", "title": "Oh no", "selftext": TEXT, "created_utc": 1772359200},
    "tweets.json": [
        {"tweet": {"id_str": "1", "full_text": TEXT, "entities": {"urls": [{"url": "t.co", "expanded_url": "b"}]}}}
    ],
}


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Timestamp", "Confession"], [TIME, TEXT]):
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def archive():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(zipfile.ZipInfo("outbox.json"), json.dumps(DOCUMENTS["outbox.json"]), zipfile.ZIP_DEFLATED)
    return file.getvalue()


FILES = {name: json.dumps(document).encode() for name, document in DOCUMENTS.items()} | {
    "posts.txt": f"#1 {TEXT}\n\n#2 Another\n---\n".encode(),
    "script.txt": "".join(f"{name}:\n{TEXT} {n}\n\n" for n, name in enumerate(["ANN", "BOB"] * 6)).encode(),
    "posts.csv": f'Timestamp,Confession\r\n{TIME},"{TEXT}\n""Twice"""\r\n'.encode("utf-8-sig"),
    "posts.tsv": f"time\ttext\n{TIME}\t{TEXT}\n".encode("utf-16"),
    "tweets.js": b"window.YTD.tweets.part0 = " + json.dumps(DOCUMENTS["tweets.json"]).encode(),
    "posts.jsonl.gz": gzip.compress(json.dumps({"text": TEXT}).encode(), mtime=0),
    "posts.xlsx": workbook(),
    "archive.zip": archive(),
}
SPLINTERS = st.binary(max_size=4) | st.sampled_from([b'"', b",", b"\n", b"\0", b"\\ud800", b"[" * 5000, b"9" * 5000])
ODD_VALUES = st.sampled_from([None, True, -1, 1e308, 10**30, "", "\0", "\ud800", "<![", [], {}, [None], [[]], {"": {}}])

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 15)),
    derandomize=True,
    deadline=10_000,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def is_read_or_refused(bot, name, content):
    bot.home.corpus.write_bytes(before := b'{"text": "Kept.", "source": "a", "format": 1}\n')
    result = invoke(bot.home.root, "import", bot.file(name, content))
    if result.exit_code:
        assert (result.exit_code, bot.home.corpus.read_bytes()) == (1, before)
        assert name in result.stderr
    else:
        assert bot.texts[0] == "Kept."


def with_one_value_replaced(value, draw):
    if not isinstance(value, list | dict) or not draw(st.integers(0, 5)):
        return draw(ODD_VALUES)
    changed, key = value.copy(), draw(st.sampled_from(list(value if isinstance(value, dict) else range(len(value)))))
    changed[key] = with_one_value_replaced(value[key], draw)
    return changed


@pytest.mark.parametrize("name", FILES)
def test_each_file_is_good_before_the_damage(bot, name):
    assert TEXT in bot.imported(name, FILES[name])[0]


@pytest.mark.parametrize("name", FILES)
@fuzz
@given(edits=st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 4), SPLINTERS), min_size=1, max_size=3))
def test_damaged_bytes(bot, name, edits):
    content = FILES[name]
    for place, removed, inserted in edits:
        at = place % len(content)
        content = content[:at] + inserted + content[at + removed :]
    is_read_or_refused(bot, name, content)


@pytest.mark.parametrize("name", DOCUMENTS)
@fuzz
@given(data=st.data())
def test_a_value_of_the_wrong_kind(bot, name, data):
    is_read_or_refused(bot, name, json.dumps(with_one_value_replaced(DOCUMENTS[name], data.draw)))
