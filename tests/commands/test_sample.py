import random

import pytest


def texts(bot, *arguments):
    return [post["text"] for post in bot.json("sample", *arguments)]


def test_a_seed_repeats_the_posts_and_nothing_is_queued(bot):
    bot.own_process = True  # each has its own order of sets
    first, again, other = (texts(bot, "-n", 6, "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first) == 6
    assert bot.json("queue", "list") == []


@pytest.mark.parametrize("prefix", ["My roommate", "I love the libr", "Dear zamboni", "To the "])
def test_every_post_starts_with_the_prefix(bot, prefix):
    posts = texts(bot, "-n", 6, "--prefix", prefix, "--seed", 0)
    assert [post.startswith(prefix) and len(post) > len(prefix) for post in posts] == [True] * 6


def test_greedy_decoding_needs_no_seed_to_repeat(bot):
    assert len(set(texts(bot, "-n", 4, "--model", "rnn", "--raw", "--temperature", 0))) == 1
    assert texts(bot, "-n", 3, "--temperature", 0) == texts(bot, "-n", 3, "--temperature", 0)


def test_a_script_without_spaces_gives_original_posts(new_bot, demo_posts, copies):
    # Each English word becomes one or two Chinese characters, so the text has a real language's structure.
    def respell(word):
        rng = random.Random(word.lower().strip(".,?!"))
        return "".join(chr(0x5200 + rng.randrange(900)) for _ in range(1 + (len(word) > 4))) + "。" * word.endswith(".")

    corpus = ["".join(map(respell, post.split())) for post in demo_posts]
    posts = texts(new_bot.learn(corpus, "--seconds", 2), "-n", 60, "--seed", 0)
    assert len(set(posts)) == 60
    assert copies(posts, corpus) == []


def test_score_tells_like_text_from_unlike(bot, tmp_path):
    (tmp_path / "like.txt").write_text("My roommate is in the library again.\n")
    (tmp_path / "unlike.txt").write_text("Zqxj kvw Ωμέγα xxq.\n")
    for model in ("rnn", "ngram"):
        like, unlike = (bot.json("score", tmp_path / name, "--model", model) for name in ("like.txt", "unlike.txt"))
        assert 0 < like["nats_per_char"] < unlike["nats_per_char"] - 1


def test_evaluate_sets_the_models_beside_posts_that_they_never_saw(bot):
    results = bot.json("evaluate", "-n", 30, "--seed", 0)
    assert list(results) == ["real", "rnn", "ngram"]
    assert results["ngram"]["nats_per_char"] > 1  # it would be far lower on posts that it had learned
    assert results["rnn"]["correct_words_low_temperature"] > results["rnn"]["correct_words_high_temperature"]
    assert 3 <= results["ngram"]["longest_copied_run"] < 8
    assert "longest copied run" in bot.run("evaluate", "ngram", "-n", 10)
