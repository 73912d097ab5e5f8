import math
import os
import re

import pytest

from bot.locks import is_held
from bot.queue.posts import Draft, append, get_post
from bot.web.charts import loss_axis, loss_lines
from tests.browser.processes import eventually
from tests.web.serving import words


def test_train_evaluate_play_and_refill(bot, db, owner):
    owner.post("/models/train", model="ngram")
    page = words(owner.once_idle("/models"))
    assert "1,530 posts" in page
    assert "in use" in page

    owner.post("/models/evaluate")
    assert re.search(r"loss \(nats a character\) – \d\.\d{3}", words(owner.once_idle("/models")))

    owner.post("/playground", model="ngram", temperature="0.9", prefix="My roommate")
    page = owner.once_idle("/models")
    picks = re.findall('formaction="(/playground/.+?)"', page)
    texts = [words(text) for text in re.findall(r'(?s)<p id="sample-\d".*?</p>', page)]
    assert [text[:11] for text in texts] == ["My roommate"] * len(picks) != []
    assert "Queued it" in owner.post(picks[0], text="Never the form's word")
    assert (words(get_post(db, 1).text), get_post(db, 1).model) == (texts[0], "ngram")
    append(db, [Draft(texts[1].upper(), "rnn")], [2])
    assert "repeats a post" in owner.post(picks[1])
    bot.home.deny.write_text("roommate")
    assert "deny list" in owner.post(picks[2])
    assert "replaced by newer ones" in owner.post("/playground/earlier/3")

    owner.post("/models/refill", count="5", replace="on")
    assert "Queued 4 posts" in owner.once_idle("/models")
    assert bot.states()[:2] == ["queued", "dropped"]


def test_a_job_runs_once_at_a_time_and_can_be_stopped(bot, owner):
    aside = bot.home.corpus.rename(bot.home.root / "aside")
    os.mkfifo(bot.home.corpus)  # reading it waits for ever
    try:
        owner.post("/models/refill", back="/models")
        assert eventually(lambda: is_held(bot.home, "refill"))
        assert "still running" in owner.post("/models/refill", back="/models")
        owner.post("/models/stop/refill", back="/models")
        assert eventually(lambda: "Stopped." in owner.get("/models"))
        assert not is_held(bot.home, "refill")
    finally:
        aside.replace(bot.home.corpus)


@pytest.mark.parametrize(
    ("path", "form", "complaint"),
    [
        ("/models/train", {"model": "--help"}, "not a model's name"),
        ("/models/refill", {"count": "many"}, "from 1 to 100,000"),
        ("/playground", {"temperature": "nan"}, "from 0 to 10"),
        ("/playground", {"prefix": "a\0"}, "printable"),
    ],
)
def test_bad_input_is_named(owner, path, form, complaint):
    assert complaint in owner.post(path, **form)


def test_a_curve_fills_its_chart_and_skips_what_is_not_a_number():
    losses = [(0, 4.0, None), (50, math.nan, 3.0), (100, 2.0, 2.5)]
    curve = [dict(zip(("step", "training_loss", "validation_loss"), row, strict=True)) for row in losses]
    axis = loss_axis([curve])
    assert axis.ticks == [2, 2.5, 3, 3.5, 4]
    assert loss_lines(curve, axis) == {
        "training_loss": "0.00,0.0 100.00,100.0 100.00,100.0",
        "validation_loss": "50.00,50.0 100.00,75.0 100.00,75.0",
    }
