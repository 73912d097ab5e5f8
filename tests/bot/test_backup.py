"""An old copy of the queue, however it came back, sends nothing twice."""

import shutil
from contextlib import closing
from random import Random
from zipfile import ZipFile

import pytest

from bot.backup import COMMENT, back_up, restore
from bot.errors import BotError
from bot.locks import lock
from bot.queue import review
from bot.queue.database import open_database
from bot.queue.posts import Draft
from bot.queue.refilling import store
from tests.bot.running import Operator
from tests.bot.services import SECRET, Fault
from tests.bot.simulation import HOUR


def test_a_restore_brings_everything_back_but_the_secrets(bot, graph, tmp_path):
    messages = bot.fill(5)
    bot.home.models.mkdir()
    kept = {"corpus.jsonl": b"corpus", "models/rnn.safetensors": b"weights", "deny.txt": b"words"}
    for name, content in kept.items():
        (bot.home.root / name).write_bytes(content)
    backup = bot.run("backup", tmp_path).strip()
    for _ in range(2):
        bot.run("post-now")
    shutil.rmtree(bot.home.root)
    bot.run("restore", backup)
    assert {name: (bot.home.root / name).read_bytes() for name in kept} == kept
    assert SECRET not in bot.home.env.read_text()
    assert not [path for path in bot.home.root.rglob("*") if path.stat().st_mode & 0o077]
    bot.configure()
    bot.run("post-now")
    assert graph.posts == messages[:3]


def test_secrets_go_in_only_on_request(bot, graph, tmp_path):
    back_up(bot.home, tmp_path / "all.zip", with_secrets=True)
    assert (tmp_path / "all.zip").stat().st_mode & 0o777 == 0o600
    with closing(Operator(tmp_path / "other")) as other:
        restore(other.home, tmp_path / "all.zip")
        assert other.settings == bot.settings
    with pytest.raises(BotError, match="exists"):
        back_up(bot.home, tmp_path / "all.zip", with_secrets=False)


def test_the_ledger_corrects_a_queue_copied_by_hand(bot, graph, world):
    graph.unreadable = True
    messages, old = bot.fill(9), bot.home.queue.read_bytes()
    with bot.database() as db:
        review.edit(db, 1, "Edited since")
    world.run(HOUR)
    graph.faults.append(Fault("reset", stores=True))
    world.run(1.5 * HOUR)
    bot.home.queue.write_bytes(old)
    world.run(HOUR / 4)
    assert bot.states()[:4] == ["posted", "uncertain", "posted", "queued"]
    world.run(HOUR / 2)
    assert graph.posts == ["#1 Edited since", *messages[1:4]]


def test_a_new_queue_learns_what_a_damaged_one_had_sent(bot, graph, world):
    graph.unreadable = True
    bot.fill(2)
    world.run(2 * HOUR)
    bot.home.queue.unlink()
    with open_database(bot.home.queue, create=True) as db:
        store(db, [Draft("Confession 2", "ngram"), Draft("New", "ngram")], range(50, 52), False, Random(1))
    world.run(3 * HOUR)
    assert [post.partition(" ")[2] for post in graph.posts] == ["Confession 1", "Confession 2", "New"]
    assert bot.states() == ["posted"] * 3


def test_the_timeline_corrects_a_whole_home_copied_by_hand(bot, service, world):
    messages = bot.fill(60)
    world.run(2 * HOUR)
    old = {path: path.read_bytes() for path in (bot.home.queue, bot.home.root / "sent.jsonl")}
    world.run(44.5 * HOUR)
    for path, content in old.items():
        path.write_bytes(content)
    world.run(HOUR / 4)
    assert service.posts == messages[:47]
    world.run(HOUR / 2)
    assert service.posts == messages[:48]


def test_without_ledger_or_timeline_it_waits_for_a_persons_word(bot, graph, tmp_path):
    messages = bot.fill(5)
    back_up(bot.home, tmp_path / "old.zip", with_secrets=False)
    for _ in range(2):
        bot.run("post-now")
    (bot.home.root / "sent.jsonl").unlink()
    graph.unreadable = True
    aside = restore(bot.home, tmp_path / "old.zip")
    assert (aside / "queue.db").exists()
    assert "--last-posted" in bot.run("post-now", code=1)
    assert "No queued post has the number 77" in bot.run("resume", "--last-posted", 77, code=1)
    bot.run("resume", "--last-posted", 2)
    bot.run("post-now")
    assert graph.posts == messages[:3]


@pytest.mark.parametrize("fault", ["cut", "not ours", "foreign file", "damaged queue", "daemon running"])
def test_a_restore_that_cannot_work_changes_nothing(bot, tmp_path, stack, fault):
    path = tmp_path / "backup.zip"
    with ZipFile(path, "w") as archive:
        archive.comment = b"" if fault == "not ours" else COMMENT
        archive.writestr("queue.db", b"words" * 999 if fault == "damaged queue" else bot.home.queue.read_bytes())
        archive.writestr("models/../../elsewhere" if fault == "foreign file" else "deny.txt", "word")
    if fault == "cut":
        path.write_bytes(path.read_bytes()[:999])
    if fault == "daemon running":
        stack.enter_context(lock(bot.home, "daemon"))
    bot.fill(1)
    with pytest.raises(BotError):
        restore(bot.home, path)
    assert bot.states() == ["queued"]
    assert {path.name for path in bot.home.root.iterdir() if path.suffix != ".lock"} == {".env", "queue.db"}
