from itertools import product

from trainer.kinds import KINDS, Kind


def test_one_file_and_one_line_add_a_kind_of_network(new_bot, monkeypatch):
    monkeypatch.setitem(KINDS, "bigram", Kind("tests.commands.bigram:Bigram", "tests.commands.bigram:BigramTask"))
    names = ["".join(parts) for parts in product("bdklmnrst", "aeiou", "lmnr", "aio")]
    new_bot.learn(names, "bigram", "--steps", 60)

    [run] = new_bot.json("models")
    assert (run["name"], run["in_use"], run["curve"][-1]["step"]) == ("bigram", True, 60)
    assert new_bot.json("score", new_bot.home / "posts.json", "--model", "bigram")["nats_per_char"] < 2
    new_bot.run("refill", "--count", 10, BOT_MIX="bigram")
    queued = new_bot.json("queue", "list")
    assert [post["model"] for post in queued] == ["bigram"] * 10
    assert not {post["text"] for post in queued} & set(names)
