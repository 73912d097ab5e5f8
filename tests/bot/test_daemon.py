"""`bot run` as a real process."""

import socket
import time
from datetime import datetime

import pytest

from tests.bot.running import finish
from tests.browser.processes import eventually

# A process that tries to load one of these ends with a traceback.
FORBID = """
import sys
class Forbid:
    def find_spec(self, name, *_):
        assert name not in {names}, name
sys.meta_path.insert(0, Forbid())
"""


@pytest.fixture
def systemd(bot):
    """The socket on which systemd would listen."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("")
        listener.settimeout(60)
        yield listener


def start_daemon(bot, systemd, **options):
    daemon = bot.start("run", env={"NOTIFY_SOCKET": "@" + systemd.getsockname()[1:].decode()}, **options)
    await_message(systemd, "READY=1")
    return daemon


def await_message(systemd, start):
    end = time.monotonic() + 60
    while not (message := systemd.recv(4096).decode()).startswith(start):
        assert time.monotonic() < end
    return message


def stop(daemon):
    daemon.terminate()
    return finish(daemon)


def test_it_posts_in_order_and_tells_systemd(bot, systemd):
    bot.configure(BOT_INTERVAL="1s")
    messages = bot.fill(2)
    daemon = start_daemon(bot, systemd)
    await_message(systemd, "WATCHDOG=1")
    assert "queue is empty" in await_message(systemd, "STATUS=The queue")
    messages += bot.fill(1)
    assert eventually(lambda: bot.written() == messages, 60)
    assert "already running" in bot.run("run", code=1)
    daemon.terminate()
    await_message(systemd, "STOPPING=1")
    finish(daemon)


def test_twenty_restarts_neither_post_early_nor_move_the_slot(bot, systemd):
    messages = bot.fill(3)
    daemon = start_daemon(bot, systemd)
    assert eventually(bot.written, 60)
    stop(daemon)
    due = bot.status()["next_due"]
    for _ in range(20):
        stop(start_daemon(bot, systemd))
    assert bot.written() == messages[:1]
    assert bot.status()["next_due"] == due
    assert 3000 < datetime.fromisoformat(due).timestamp() - time.time() <= 3600


def test_a_day_of_downtime_gives_one_post(bot, systemd):
    messages = bot.fill(30)
    bot.run("post-now", prelude="import time; real = time.time; time.time = lambda: real() - 86400")
    assert "daemon is not running" in bot.status(code=1)["problems"][0]
    daemon = start_daemon(bot, systemd)
    assert eventually(lambda: len(bot.written()) > 1, 60)
    stop(daemon)
    assert bot.written() == messages[:2]
    assert datetime.fromisoformat(bot.status()["next_due"]).timestamp() > time.time() + 3000


def test_nothing_heavy_is_loaded(bot, systemd):
    bot.fill(3)
    bot.run("post-now", prelude=FORBID.format(names={"torch"}))
    bot.run("status", prelude=FORBID.format(names={"torch", "selenium", "requests", "apprise", "apscheduler"}))
    stop(start_daemon(bot, systemd, prelude=FORBID.format(names={"torch", "apprise"})))
    forbidden = bot.start("status", prelude=FORBID.format(names={"sqlite_utils"}))
    assert "AssertionError: sqlite_utils" in forbidden.communicate()[1]
