import json
import random
import re
import signal
import time

import pytest

TINY = ("--width", 24, "--batch-size", 8, "--checks", 2, "--no-blend")


def runs(bot):
    return {row["run"]: row for row in bot.json("models")}


def test_a_worse_run_waits_to_be_chosen_and_forgetting_takes_its_weights(bot, demo_posts):
    assert "The model in use stays: its network does better" in bot.run("train", "rnn", *TINY, "--steps", 4)
    assert {run: row["in_use"] for run, row in runs(bot).items()} == {"rnn-1": True, "rnn-2": False, "ngram": True}
    table = bot.json("models", "compare", "rnn-1", "rnn-2")
    assert table["rnn-1"]["nats_per_char"] < table["rnn-2"]["nats_per_char"]

    bot.run("models", "use", "rnn-2")
    assert runs(bot)["rnn-2"]["in_use"]
    assert runs(bot)["rnn-1"]["curve"][0]["sample"]
    bot.run("corpus", "forget", demo_posts[0])
    assert not list((bot.home / "models" / "runs").rglob("*.safetensors"))
    assert not any(check["sample"] for row in runs(bot).values() for check in row["curve"])
    assert "no weights" in bot.run("models", "use", "rnn-1", exit_code=1)
    bot.run("models", "remove", "rnn-1")
    assert set(runs(bot)) == {"rnn-2", "ngram"}


def test_ctrl_c_stops_a_sweep_and_the_same_command_finishes_its_report(bot):
    command = ("sweep", "--vary", "steps=5,900", "--seconds", 100, *TINY)
    with bot.start(*command) as sweep:
        while not (bot.home / "models/runs/sweep-2/run.json").exists() and sweep.poll() is None:
            time.sleep(0.01)
        sweep.send_signal(signal.SIGINT)
        assert "Repeat the command" in sweep.communicate()[1]
    before = runs(bot)
    assert (before["sweep-1"]["state"], before["sweep-2"]["state"]) == ("finished", "stopped")

    assert [row["run"] for row in bot.json(*command)["models"]] == ["sweep-2", "sweep-1"]
    assert runs(bot)["sweep-1"] == before["sweep-1"]
    assert runs(bot)["rnn-1"]["in_use"]
    report = (bot.home / "sweep.html").read_text()
    assert "steps=900" in report
    assert re.findall(r'(?:src|href)="(\w+)', report) == ["data", "data"]


def test_a_killed_training_resumes_and_its_model_can_be_named_in_the_mix(bot):
    with bot.start("train", "mine", *TINY, "--checks", 8, "--steps", 800, "--tokens", "words") as training:
        while not (bot.home / "models/runs/mine-1/checkpoint.safetensors").exists() and training.poll() is None:
            time.sleep(0.01)
        training.kill()
    assert bot.json("train", "--resume")["mine"]["run"] == "mine-1"
    assert [check["step"] for check in runs(bot)["mine-1"]["curve"]] == list(range(100, 801, 100))
    bot.run("refill", "--count", 4, "--seed", 0, BOT_MIX="mine:1,ngram:1")
    assert [post["model"] for post in bot.json("queue", "list", "--state", "queued")] == ["mine", "ngram"] * 2


def test_speakers_take_turns_and_reach_the_template(new_bot, demo_posts, tmp_path):
    rng = random.Random(0)
    lines = (f"CAPTAIN: {post.upper()}" if rng.random() < 0.5 else f"MOUSE: {post.lower()}" for post in demo_posts)
    (tmp_path / "script.txt").write_text("\n".join(lines))
    new_bot.run("init")
    new_bot.run("import", tmp_path / "script.txt")
    new_bot.run("train", *TINY, "--steps", 300, "--seed", 0)

    scene = new_bot.json("sample", "--speaker", "captain", "--speaker", "MOUSE", "-n", 12, "--seed", 0)
    assert [post["speaker"] for post in scene] == ["CAPTAIN", "MOUSE"] * 6
    assert sum(post["text"][:3].isupper() == (post["speaker"] == "CAPTAIN") for post in scene) >= 11
    assert "Those who speak most" in new_bot.run("sample", "--speaker", "cat", exit_code=1)

    settings = {"BOT_TEMPLATE": "{speaker} says {text}", "BOT_DESTINATION": "file", "BOT_MIX": "ngram"}
    new_bot.run("refill", "--count", 2, **settings)
    new_bot.run("post-now", **settings)
    assert re.match("(CAPTAIN|MOUSE) says .", json.loads((new_bot.home / "posts.jsonl").read_text())["text"])


def test_a_list_of_single_words_gives_new_words(new_bot, demo_posts):
    words = sorted(set(re.findall(r"\b[a-z]{4,}\b", " ".join(demo_posts))))
    made = new_bot.learn(words, "ngram").json("sample", "--model", "ngram", "--prefix", "st", "-n", 20, "--seed", 0)
    assert {post["text"][:2] for post in made} == {"st"}
    assert len({post["text"] for post in made} - set(words)) == 20


def test_continuous_text_comes_in_whole_and_score_applies_the_models_alphabet(new_bot, demo_posts, tmp_path):
    book = "\n\n".join(demo_posts[:300])
    (tmp_path / "book.txt").write_text(book)
    new_bot.run("init")
    new_bot.run("import", "--continuous", tmp_path / "book.txt")
    passages = [post["text"] for post in new_bot.json("corpus", "list")]
    assert 5 < len(passages) < 30
    assert "\n\n".join(passages) == book

    new_bot.run("train", "ngram", "--alphabet", "basic")
    losses = set()
    for text in ("MY ROOMMATE 😀", "my roommate"):
        (tmp_path / "other.txt").write_text(text)
        losses.add(new_bot.json("score", tmp_path / "other.txt", "--model", "ngram")["nats_per_char"])
    assert len(losses) == 1


@pytest.mark.parametrize(
    ("arguments", "exit_code", "advice"),
    [
        ("train rnm", 2, "The models are"),
        ("train ../x --width 8", 2, "cannot name a model"),
        ("train ngram --width 8", 2, "is for an RNN"),
        ("train --dropout nan", 2, "not"),
        ("train --resume", 1, "No run is left unfinished"),
        ("sweep --vary colour=red", 2, "OPTION=A,B"),
        ("sweep --vary width=wide", 2, "not a valid integer"),
        ("models use rnn-1 --as ngram", 2, "another kind"),
    ],
)
def test_a_mistake_gets_advice(bot, arguments, exit_code, advice):
    assert advice in bot.run(*arguments.split(), exit_code=exit_code)
