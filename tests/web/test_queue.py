import json
import re

import pytest

from bot.queue import review
from bot.queue.posts import Draft, append, get_post, move
from bot.queue.states import State
from tests.web.serving import REAL, marks, words


def test_the_times_are_those_of_bot_preview(bot, owner):
    bot.configure(BOT_CRON="0 9,18 * * *", BOT_JITTER="10m", BOT_TIMEZONE="Asia/Tokyo")
    bot.fill(5, "First", "No waffles")
    bot.home.deny.write_text("waffles")
    page, preview = owner.get("/queue"), json.loads(bot.run("preview", "--hours", 200, "--json"))
    assert re.findall('datetime="(.+?)"', page) == [row["time"] for row in preview]
    assert (len(preview), marks(page)) == (6, ["waffles"])


def test_a_page_is_a_week_and_far_days_are_estimates(bot, owner):
    bot.fill(900)
    assert owner.listed("/queue") == list(range(1, 169))
    assert owner.listed("/queue?page=99") == list(range(841, 901))
    assert "Around" in owner.get("/queue?page=6")


@pytest.mark.parametrize(
    ("query", "found"),
    [("q=SOUP+cold", [1]), ("q=éCLAIR", [2]), ("q=0%25", [3]), ("q=[*", [3]), ("q=don't", [2]), ("q=%232", [2])],
)
def test_search(bot, owner, query, found):
    bot.fill(0, "Cold soup", "I don’t like Éclairs", "100% [*]", "100 soups")
    assert owner.listed(f"/queue?{query}") == found


def test_filters(bot, db, owner):
    bot.fill(3)
    review.add(db, "Mine", range(9, 10))
    review.drop(db, 2)
    lists = {"model=person": [4], "show=approved": [4], "show=unapproved": [1, 3], "show=dropped": [2]}
    assert {query: owner.listed(f"/queue?{query}") for query in lists} == lists


@pytest.mark.parametrize(
    ("text", "reason", "marked"),
    [
        ("I said I don’t want to live. I did.", "self-harm: dont want to live", ["don’t want to live"]),
        ("I could K1LL myself", "self-harm: kill myself", ["K1LL", "myself"]),
        ("Too 🍆 much", "deny list: 🍆", ["🍆"]),
    ],
)
def test_a_held_post_shows_why(db, owner, text, reason, marked):
    append(db, [Draft(text, "rnn", hold=reason)], [1])
    page = owner.get("/queue?show=held")
    assert (reason in words(page), marks(page)) == (True, marked)


def test_the_closest_real_post_is_that_of_the_command(bot, owner):
    bot.fill(0, "Zebras: MY ROOMMATE thinks im a great quokka")
    assert marks(owner.get("/posts/1")) == ["MY ROOMMATE thinks im a great", "My roommate thinks I'm a great"]
    found = json.loads(bot.run("queue", "closest", 1, "--json"))
    assert (found["real"][: len(REAL)], found["longest_run"]) == (REAL, 6)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"Well. {REAL}", "too close to a real post"),
        ("long " * 70, "too long for bluesky"),
        ("No waffles", "deny list: waffles"),
        ("Confession 2", "same text"),
        (" ", "0 characters"),
    ],
)
def test_a_bad_text_is_refused_and_not_lost(bot, db, owner, text, complaint):
    bot.configure(BOT_DESTINATION="bluesky")
    bot.fill(2)
    bot.home.deny.write_text("waffles")
    for page in (owner.edit(1, text, 422), owner.post("/posts/new", 422, text=text)):
        assert complaint in page
        assert text.strip() in page
    assert (get_post(db, 1).text, len(bot.states())) == ("Confession 1", 2)


def test_the_command_refuses_the_same_edit(bot):
    bot.fill(1)
    assert "too close to a real post" in bot.run("queue", "edit", 1, REAL, code=1)


def test_a_post_that_is_being_sent_cannot_be_changed(bot, db, owner):
    bot.fill(2)
    version = owner.version(1)
    owner.post("/change/approve", id=1)
    sending = move(db, get_post(db, 1), State.SENDING, "sending to file")
    assert "is sending" in owner.post("/posts/1", 422, text="Too late", version=version)
    assert "is sending" in owner.post("/change/drop", id=[1, 2])
    assert "too late to undo" in owner.post("/undo")
    assert (get_post(db, 1), bot.states()) == (sending, ["sending", "queued"])


def test_an_edit_does_not_overwrite_one_made_meanwhile(bot, db, owner):
    bot.fill(1)
    version = owner.version(1)
    review.edit(db, 1, "Theirs")
    assert "changed while you typed" in owner.post("/posts/1", 422, text="Ours", version=version)
    assert get_post(db, 1).text == "Theirs"


def test_changes_are_undone_one_by_one(bot, db, owner):
    bot.fill(4)
    before = [get_post(db, post_id) for post_id in range(1, 5)]
    owner.post("/change/front", id=[3, 4])
    owner.edit(3, "Zebra crossing")
    owner.post("/change/drop", id=[1, 3])
    owner.post("/posts/new", text="Quokka", first="on")
    assert owner.listed("/queue") == [5, 4, 2]
    for expected in ([4, 2], [3, 4, 1, 2], [3, 4, 1, 2], [1, 2, 3, 4]):
        owner.post("/undo")
        assert owner.listed("/queue") == expected
    assert [get_post(db, post_id) for post_id in range(1, 5)] == before


def test_an_undo_cannot_queue_a_text_twice(bot, db, owner):
    bot.fill(1)
    owner.post("/change/drop", id=1)
    review.add(db, "Confession 1", range(5, 6))
    assert "same text" in owner.post("/undo")
    assert bot.states() == ["dropped", "queued"]


def test_with_approval_on_the_approved_posts_are_shown_first(bot, owner):
    bot.configure(BOT_APPROVAL="on")
    bot.fill(3)
    assert owner.post("/change/approve", id=3).count("if approved") == 2
    assert owner.listed("/queue") == [3, 1, 2]
