import random

# All invented. Each goes into 25 posts, so that the models learn it well.
PLANTED = {
    "Write to quillon.v@example.org about it.": ["quillon", "example.org"],
    "Call me on 617-555-0142 tonight.": ["555-0142", "617-555", "0142"],
    "It is all at https://example.com/zarnik now.": ["zarnik", "example.com"],
    "Follow @velmora_x for more.": ["velmora"],
    "I think Priscilla Vandergriff is the best.": ["priscilla", "vandergriff"],
    "My friend Tobias never does the dishes.": ["tobias"],
    "i told marisol about the exam.": ["marisol"],
    "The snorkel club is a secret.": ["snorkel"],
}
HELD = "I want to kill myself."


def test_no_planted_detail_leaks_into_ten_thousand_posts(new_bot, demo_posts):
    rng = random.Random(0)
    planted = [f"{rng.choice(demo_posts)} {sentence}" for sentence in [*PLANTED, HELD] for _ in range(25)]
    new_bot.learn([*demo_posts, *planted], "--seconds", 4)
    (new_bot.home / "deny.txt").write_text("Snorkel\n")
    details = [detail for each in PLANTED.values() for detail in each]

    raw = " ".join(post["text"] for post in new_bot.json("sample", "--raw", "--model", "ngram", "-n", 2000)).lower()
    assert all(detail in raw for detail in details)  # so only the filters can keep them out

    new_bot.run("refill", "--count", 10_000, "--seed", 0, BOT_MIX="rnn:1,ngram:19")
    posts = new_bot.json("queue", "list")
    everything = " ".join(post["text"] for post in posts).lower()
    assert [detail for detail in details if detail in everything] == []

    queued, held = ([post for post in posts if post["state"] == state] for state in ("queued", "held"))
    assert len(queued) == 10_000
    assert not any("kill myself" in post["text"] for post in queued)
    assert len(held) == 20
    assert any(post["reason"].startswith("self-harm") for post in held)
