import statistics
from collections import Counter

import pytest

NGRAM = {"BOT_MIX": "ngram"}


def queued(bot):
    return bot.json("queue", "list", "--state", "queued")


def test_a_refill_holds_the_mix_with_original_posts_and_fresh_numbers(bot, demo_posts, copies):
    bot.run("refill", "--count", 200, "--seed", 0, BOT_NUMBERS="1-400")
    assert bot.json("refill", "--count", 300, "--seed", 0, BOT_NUMBERS="1-400")["queued"] == 100
    posts = queued(bot)
    texts, numbers = [post["text"] for post in posts], [post["number"] for post in posts]

    models = [post["model"] for post in posts]
    assert all(Counter(models[start : start + 3]) == {"rnn": 1, "ngram": 2} for start in range(298))
    assert len(set(texts)) == len(set(numbers)) == 300
    assert numbers != sorted(numbers)
    assert set(numbers) <= set(range(1, 401))
    assert copies(texts, demo_posts) == []
    assert 0.8 < statistics.median(map(len, texts)) / statistics.median(map(len, demo_posts)) < 1.25


def test_replace_keeps_what_a_person_wrote_edited_or_approved(bot):
    bot.run("refill", "--count", 6, **NGRAM)
    bot.run("queue", "add", "Mine.")
    bot.run("queue", "edit", 2, "Edited.")
    bot.run("queue", "approve", 3)
    result = bot.json("refill", "--count", 6, "--replace", **NGRAM)
    assert (result["retired"], result["queued"]) == (4, 3)
    assert [post["id"] for post in queued(bot)] == [2, 3, 7, 8, 9, 10]


def test_a_corpus_that_is_too_small_ends_in_a_message_and_leaves_the_queue(new_bot, demo_posts):
    new_bot.learn(demo_posts[:6], "ngram").run("queue", "add", "Mine.")
    before = new_bot.json("queue", "list")
    message = new_bot.run("refill", "--replace", exit_code=1, **NGRAM)
    assert "too small" in message
    assert "Turned away:" in message
    assert new_bot.json("queue", "list") == before


def test_a_killed_refill_leaves_the_queue_as_it_was(bot):
    bot.run("refill", "--count", 5, **NGRAM)
    before = bot.json("queue", "list")
    with bot.start("refill", "--count", 20_000, "--replace", **NGRAM) as refill:
        assert "writing" in refill.stderr.readline()
        refill.kill()
    assert bot.json("queue", "list") == before


def test_the_ngram_alone_never_imports_torch(bot):
    with bot.start("refill", "--count", 5, PYTHONPROFILEIMPORTTIME="1", **NGRAM) as refill:
        imported = {line.split("|")[-1].strip() for line in refill.communicate()[1].splitlines()}
    assert "numpy" in imported
    assert "torch" not in imported
    assert len(queued(bot)) == 5


@pytest.mark.parametrize(
    ("mix", "exit_code", "advice"), [("pretrained", 1, "bot train pretrained"), ("ngarm", 78, "The models are")]
)
def test_a_missing_or_unknown_model_names_the_next_step(bot, mix, exit_code, advice):
    assert advice in bot.run("refill", exit_code=exit_code, BOT_MIX=mix)
