"""`bot corpus forget`."""

import os
from random import Random

import numpy as np
import pytest

from bot.cli import forgetting
from bot.cli.context import Bot
from bot.cli.writers import make_filters
from generator.originality import Originality
from trainer.errors import TrainerError
from trainer.forgotten import Forgotten
from trainer.model_file import ModelFile, model_path, read_model, write_model
from trainer.models import load_model

GONE = "I hid the zebra costume behind the boiler and never told the drama club."
PART = "Last week we hid the zebra costume behind the boiler and went home."
OTHERS = ["The boiler room is warm.", "I like the drama of a missed bus.", "Toast is dinner."]


@pytest.fixture
def bot(bot):
    bot.imported("a.json", [OTHERS[0], GONE, *OTHERS[1:]])
    return bot


@pytest.fixture
def rnn(bot):
    """Forgetting reads a network's header only, so these weights need no training."""
    path = model_path(bot.home.models, "rnn")
    write_model(path, ModelFile("rnn", {}, {"weight": np.arange(3)}), bot.texts)
    return path


@pytest.mark.parametrize("text", [GONE, f"#77 “{GONE.upper()}”", "Zebra costume!"])
def test_the_text_leaves_the_disk_and_the_ngram_keeps_its_order(bot, text):
    bot.run("train", "ngram", "--order", 7)
    bot.run("queue", "add", PART)
    bot.run("queue", "add", "Nothing to do with it.")
    assert bot.json("corpus", "forget", text)["dropped"] == [1]
    assert bot.texts == OTHERS
    assert [post["text"] for post in bot.json("queue", "list", "--state", "queued")] == ["Nothing to do with it."]
    assert not [path for path in bot.home.root.rglob("*") if path.is_file() and b"zebra" in path.read_bytes()]
    ngram = load_model(bot.home.models, "ngram", OTHERS)
    assert ngram.order == 7
    assert "z" not in ngram.vocabulary.tokens


def test_it_is_neither_imported_nor_shown_again(bot):
    bot.run("corpus", "forget", GONE)
    numbered = [f"#{n} {text}" for n, text in enumerate([GONE.lower(), PART, "New one.", "Another."])]
    result = bot.run("import", bot.file("b.json", [*numbered, GONE]))
    assert "zebra" not in result.output
    assert "Dropped 2: forgotten" in result.output
    assert bot.texts == [*OTHERS, "New one.", "Another."]


def test_the_filters_turn_its_copies_away(bot):
    bot.run("corpus", "forget", GONE)
    verdicts = make_filters(Bot(bot.home, os.environ), OTHERS).judge([GONE, PART, "I hid the toast from a warm bus."])
    assert [verdict and verdict.filter for verdict in verdicts] == ["copy", "copy", None]


def test_the_old_network_works_on_for_as_long_as_the_hashes_are_kept(bot, rnn):
    bot.imported("b.txt", "Imported after training.")
    assert "`bot train rnn`" in bot.run("corpus", "forget", GONE).stdout
    bot.run("corpus", "forget", OTHERS[0])
    assert list(read_model(rnn, bot.texts).arrays["weight"]) == [0, 1, 2]
    bot.home.forgotten.unlink()
    with pytest.raises(TrainerError, match="no longer holds"):
        read_model(rnn, bot.texts)


def test_a_network_that_never_saw_the_post_needs_nothing(bot, rnn):
    bot.imported("b.txt", "Imported after training.")
    assert bot.json("corpus", "forget", "--source", "b.txt")["retrain"] == []
    assert len(bot.texts) == 4


def test_a_run_that_was_cut_short_can_be_repeated(bot, rnn, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    bot.run("train", "ngram")
    with monkeypatch.context() as patch:
        patch.setattr(forgetting, "write_corpus", full_disk)
        bot.run("corpus", "forget", GONE, status=1)
    assert bot.json("corpus", "forget", GONE)["retrain"] == ["rnn"]
    read_model(rnn, bot.texts)
    load_model(bot.home.models, "ngram", bot.texts)


def test_an_older_backup_does_not_bring_it_back(bot, rnn, tmp_path):
    bot.run("train", "ngram")
    bot.run("queue", "add", PART)
    bot.run("backup", tmp_path / "old.zip")
    bot.run("corpus", "forget", GONE)
    assert "stay forgotten" in bot.run("restore", tmp_path / "old.zip").stderr
    assert bot.texts == OTHERS
    assert [post["state"] for post in bot.json("queue", "list")] == ["dropped"]
    assert not [path for path in bot.home.root.rglob("*") if path.is_file() and b"zebra" in path.read_bytes()]
    assert "z" not in load_model(bot.home.models, "ngram", OTHERS).vocabulary.tokens
    read_model(rnn, OTHERS)


def test_a_restore_keeps_the_hashes_of_both_sides_and_mends_damaged_ones(bot, tmp_path):
    bot.run("corpus", "forget", GONE)
    bot.run("backup", tmp_path / "old.zip")
    bot.home.forgotten.unlink()
    bot.imported("b.txt", "Imported after the backup.")
    bot.run("corpus", "forget", "after the backup")
    bot.run("restore", tmp_path / "old.zip")
    assert bot.json("import", bot.file("c.json", [GONE, "Imported after the backup."]))["dropped"] == {"forgotten": 2}
    bot.home.forgotten.write_text("torn")
    bot.run("restore", tmp_path / "old.zip")
    assert Forgotten.read(bot.home.forgotten).holds(GONE)


def test_a_copy_added_by_hand_waits_for_approval(bot, monkeypatch):
    monkeypatch.setenv("BOT_DESTINATION", "file")
    assert "too close to a real post" in bot.run("queue", "add", PART).stderr
    bot.run("post-now", status=1)
    assert not bot.home.written.exists()
    bot.run("queue", "approve", 1)
    bot.run("post-now")
    assert PART in bot.home.written.read_text()


def test_forgetting_everything_deletes_the_ngram(bot):
    bot.run("train", "ngram")
    bot.run("corpus", "forget", "--source", "a.json")
    assert bot.texts == []
    assert not model_path(bot.home.models, "ngram").exists()


def test_a_phrase_in_several_posts_needs_all(bot):
    assert "2 posts hold" in bot.run("corpus", "forget", "the boiler", status=1).stderr
    assert "No post matches" in bot.run("corpus", "forget", "boil", status=1).stderr
    assert bot.json("corpus", "forget", "the boiler", "--all", "--dry-run")["texts"] == [OTHERS[0], GONE]
    assert len(bot.texts) == 4
    assert not bot.home.forgotten.exists()
    bot.run("corpus", "forget", "the boiler", "--all")
    assert bot.texts == OTHERS[1:]


def test_a_repost_that_stays_is_pointed_out(bot):
    bot.imported("b.txt", PART)
    assert bot.json("corpus", "forget", GONE)["similar"] == [PART]


def test_damaged_hashes_stop_an_import(bot):
    bot.home.forgotten.write_text('{"format": 1, "hashes": "AAAA"}')
    assert "damaged" in bot.run("import", bot.file("b.txt", GONE), status=1).stderr


def test_the_hashes_judge_a_copy_as_the_originality_rule_does(tmp_path):
    rng = Random(0)
    real = [[f"w{rng.randrange(500)}" for _ in range(rng.randrange(1, 20))] for _ in range(40)]
    texts = []
    for post in rng.choices(real, k=2000):
        start = rng.randrange(3)
        texts.append(" ".join(["new"] * rng.randrange(4) + post[start : start + rng.randrange(1, 10)]))
    corpus = [" ".join(post) for post in real]
    expected = Originality(corpus).are_copies(texts)
    assert 200 < sum(expected) < 1800
    assert list(map(Forgotten.read(tmp_path / "none").plus(corpus).is_copied_by, texts)) == expected


def test_what_the_bot_posted_is_not_imported(bot, monkeypatch):
    monkeypatch.setenv("BOT_DESTINATION", "file")
    monkeypatch.setenv("BOT_TEMPLATE", "#{number} {text} [bot]")
    bot.run("queue", "add", "Written here,\nnot there.")
    bot.run("post-now")
    report = bot.json("import", bot.file("b.json", ["#5 Written here,\n\nnot there. [bot]", "#6 A real one."]))
    assert (report["added"], report["dropped"]) == (1, {"the bot's own": 1})
