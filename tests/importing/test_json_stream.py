"""The piecewise JSON reader agrees with the standard library, wherever the pieces end."""

import io
import json
import tracemalloc
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.errors import TrainerError
from trainer.readers import ReadOptions, json_stream, read_file
from trainer.readers.json_stream import JsonStream

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=8,
)


def entries(text, chunk_chars):
    with patch.object(json_stream, "CHUNK_CHARS", chunk_chars):
        return list(JsonStream(io.StringIO(text)).entries(["data"]))


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(VALUES, max_size=8), st.integers(1, 80), st.sampled_from([None, 2]))
def test_a_list_gives_its_elements(values, chunk_chars, indent):
    assert entries(json.dumps(values, indent=indent), chunk_chars) == values


def test_a_large_object_gives_its_list_or_else_itself():
    texts = [f"post {n}" for n in range(50)]
    assert entries(json.dumps({"a": 1, "data": texts, "b": {}}), 20) == texts
    assert entries(json.dumps({"text": "a" * 500, "id": 1}), 20) == [{"text": "a" * 500, "id": 1}]


@pytest.mark.parametrize("indent", [None, 1])
def test_a_fault_is_placed_where_the_standard_library_places_it(indent):
    text = json.dumps([{"text": f"post {n}"} for n in range(40)], indent=indent).replace('"post 31"', "oops")
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(text)
    with pytest.raises(TrainerError, match=f"broken at line {expected.value.lineno}, column {expected.value.colno} "):
        entries(text, 50)


def test_an_endless_entry_is_refused(monkeypatch):
    monkeypatch.setattr(json_stream, "MAX_ENTRY_CHARS", 100)
    with pytest.raises(TrainerError, match="over 100 characters"):
        entries(json.dumps(["a" * 1000]), 20)


def test_memory_follows_the_text_and_not_the_file(bot):
    path = bot.file("a.json", {"data": [{"text": f"post {n}", "extra": "x" * 1000} for n in range(30_000)]})
    tracemalloc.start()
    try:
        assert len(read_file(path, ReadOptions())) == 30_000
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 2
    finally:
        tracemalloc.stop()
