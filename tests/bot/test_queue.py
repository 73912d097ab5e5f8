import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.errors import BotError
from bot.queue import review
from bot.queue.database import open_database
from bot.queue.numbers import draw_numbers
from bot.queue.posts import Draft, append, get_post, list_posts, move
from bot.queue.refilling import find_need, store
from bot.queue.states import State
from tests.bot.running import finish

NUMBERS = range(1, 100)


@pytest.fixture
def db(bot):
    with bot.database() as db:
        yield db


def test_no_number_repeats_until_the_range_is_used_up(db):
    rng, drawn = Random(1), []
    for count in (7, 7, 6, 15, 5):
        numbers = draw_numbers(db, range(1, 21), count, rng)
        append(db, [Draft("text", "ngram")] * count, numbers)
        drawn += numbers
    assert sorted(drawn[:20]) == sorted(drawn[20:]) == list(range(1, 21)) != drawn[:20]


def test_a_persons_changes_are_recorded(db):
    append(db, [Draft("Held", "rnn", hold="a name")], [5])
    assert review.edit(db, 1, " Cafe\u0301\r\nagain ").text == "Café\nagain"
    assert get_post(db, 1).state == "held"
    assert review.approve(db, 1).state == "queued"
    assert review.drop(db, 1).state == "dropped"
    states = [state for (state,) in db.execute("SELECT new_state FROM events ORDER BY id")]
    assert states == ["held", "held", "queued", "dropped"]
    with pytest.raises(BotError, match="is dropped"):
        review.approve(db, 1)


@pytest.mark.parametrize(("text", "complaint"), [(" ", "0 characters"), ("a\x1b", "control"), ("Mine", "same text")])
def test_unusable_texts_are_not_added(db, text, complaint):
    review.add(db, "Mine", NUMBERS)
    with pytest.raises(BotError, match=complaint):
        review.add(db, text, NUMBERS)


@pytest.mark.parametrize(("posted", "state"), [(True, "posted"), (False, "queued")])
def test_only_an_uncertain_post_can_be_resolved(db, posted, state):
    post = review.add(db, "Mine", NUMBERS)
    with pytest.raises(BotError, match="is queued"):
        review.resolve(db, post.id, posted)
    move(db, move(db, post, State.SENDING, ""), State.UNCERTAIN, "")
    assert review.resolve(db, post.id, posted).state == state


def test_a_move_fails_if_the_post_changed_meanwhile(db):
    post = review.add(db, "Mine", NUMBERS)
    review.edit(db, post.id, "Changed")
    with pytest.raises(BotError, match="just been changed"):
        move(db, post, State.SENDING, "")


def test_replacing_keeps_what_a_person_touched(bot, db):
    bot.fill(3)
    review.approve(db, 2)
    assert find_need(db, 3, replace=True).count == 2
    assert store(db, [Draft("New", "rnn")], NUMBERS, True, Random(1)) == 2
    assert [post.text for post in list_posts(db, State.QUEUED)] == ["Confession 2", "New"]


def test_the_commands_change_all_the_posts_or_none(bot):
    bot.run("queue", "add", "Mine")
    assert "no post with id 2" in bot.run("queue", "drop", 1, 2, code=1)
    (row,) = json.loads(bot.run("queue", "list", "--json"))
    assert (row["id"], row["text"], row["model"], row["state"]) == (1, "Mine", "person", "queued")


def test_the_speaker_is_published_and_may_be_missing(bot, db):
    bot.configure(BOT_TEMPLATE="{speaker}: {text}")
    append(db, [Draft("Adieu", "rnn", speaker="ROMEO"), Draft("Exeunt", "rnn")], [1, 2])
    bot.run("post-now")
    bot.run("post-now")
    assert bot.written() == ["ROMEO: Adieu", ": Exeunt"]


def test_three_first_starts_at_once(bot):
    bot.home.queue.unlink()
    for process in [bot.start("init") for _ in range(3)]:
        finish(process)
    assert bot.states() == []
    assert bot.home.queue.stat().st_mode & 0o777 == 0o600


def test_a_kill_in_the_middle_of_a_migration(bot):
    bot.home.queue.unlink()
    prelude = "import os, sqlite_utils; sqlite_utils.Migrations._record_applied = lambda *_: os.kill(os.getpid(), 9)"
    bot.run("init", prelude=prelude, code=-9)
    bot.run("init")
    assert bot.states() == []


def test_a_newer_schema_is_left_alone(bot):
    with closing(sqlite3.connect(bot.home.queue)) as connection, connection:
        connection.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('queue', 'm999')")
    before = bot.home.queue.read_bytes()
    assert "newer release" in bot.run("post-now", code=1)
    assert bot.home.queue.read_bytes() == before


@pytest.mark.parametrize(("kept", "added"), [(0, 0), (0, 5000), (5000, 0)], ids=["empty", "other", "cut"])
def test_a_damaged_file(bot, kept, added):
    bot.home.queue.write_bytes(bot.home.queue.read_bytes()[:kept] + b"x" * added)
    with pytest.raises(BotError, match="is damaged"), open_database(bot.home.queue) as db:
        list_posts(db)


def test_a_missing_file_is_not_made_anew(bot):
    bot.home.queue.unlink()
    assert "bot init" in bot.run("run", code=1)
    assert not bot.home.queue.exists()
