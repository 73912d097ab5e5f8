"""The daemon's own refills, with the real generator."""

import os
import time

from bot.health import daemon_problems
from bot.locks import is_held
from tests.bot.running import ROOT, finish
from tests.browser.processes import eventually

CORPUS = ROOT / "bot" / "demo" / "model-written-confessions.txt"
KILL_WHILE_STORING = """
import os, bot.queue.refilling as refilling
append = refilling.append
refilling.append = lambda *given: append(*given) and os.kill(os.getpid(), 9)
"""


def test_a_failing_refill_is_reported_and_a_killed_one_changes_nothing(bot):
    bot.configure(BOT_MIX="ngram", BOT_INTERVAL="2d")
    messages = bot.fill(3)
    bot.run("import", CORPUS)
    daemon = bot.start("run")
    assert eventually(lambda: daemon_problems(bot.home, time.time()), 120)
    assert "bot train" in bot.status(code=1)["problems"][0]
    daemon.terminate()
    finish(daemon)
    assert bot.written() == messages[:1]

    bot.run("train")
    bot.run("refill", "--count", 9, "--replace", prelude=KILL_WHILE_STORING, code=-9)
    assert bot.states() == ["posted", "queued", "queued"]

    daemon = bot.start("run")
    assert eventually(lambda: bot.states().count("queued") == 91, 120)
    assert eventually(lambda: not daemon_problems(bot.home, time.time()), 120)
    assert bot.status()["days_left"] == 182
    daemon.terminate()
    finish(daemon)


def test_posts_go_on_while_a_refill_runs_and_a_stop_ends_it(bot):
    bot.configure(BOT_MIX="ngram", BOT_INTERVAL="1s")
    messages = bot.fill(3)
    os.mkfifo(bot.home.corpus)  # reading it waits for ever
    daemon = bot.start("run")
    assert eventually(lambda: is_held(bot.home, "refill"), 120)
    messages += bot.fill(1)
    assert eventually(lambda: bot.written() == messages, 120)
    assert is_held(bot.home, "refill")
    daemon.terminate()
    finish(daemon)
    assert not is_held(bot.home, "refill")
