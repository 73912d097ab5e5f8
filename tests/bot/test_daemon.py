"""`bot run` as a real process."""

import socket
import time
from contextlib import closing
from datetime import datetime
from queue import Empty, Queue
from threading import Thread
from types import SimpleNamespace

import pytest

from bot.daemon.ticking import post_in_child
from bot.errors import BotError
from bot.health import daemon_problems
from bot.locks import lock
from tests.bot.running import finish
from tests.bot.services import Mastodon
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
def systemd():
    """Listens as systemd would. A socket that nobody reads would block the daemon."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("")
        messages = Queue()

        def listen():
            while message := listener.recv(4096):
                messages.put(message.decode())

        thread = Thread(target=listen)
        thread.start()
        yield SimpleNamespace(address="@" + listener.getsockname()[1:].decode(), messages=messages)
        listener.sendto(b"", listener.getsockname())
        thread.join()


def start_daemon(bot, systemd, **options):
    daemon = bot.start("run", env={"NOTIFY_SOCKET": systemd.address}, **options)
    await_message(systemd, "READY=1")
    return daemon


def await_message(systemd, start, silence_seconds=60):
    end = time.monotonic() + 60
    while not (message := systemd.messages.get(timeout=silence_seconds)).startswith(start):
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


def test_alerts_reach_a_real_listener_once_even_across_a_restart(bot, systemd, stack):
    listener, alerts = stack.enter_context(closing(Mastodon())), []
    listener.respond = lambda request: alerts.append(request.body) or (200, "")
    bot.configure(BOT_ALERT_URL=listener.url.replace("http", "json"), BOT_INTERVAL="1s", BOT_DESTINATION="file")
    daemon = start_daemon(bot, systemd)
    assert eventually(lambda: alerts, 60)
    stop(daemon)
    daemon = start_daemon(bot, systemd)
    await_message(systemd, "STATUS=The queue is empty")
    bot.configure(BOT_INTERVAL="1h")
    bot.fill(3)
    assert eventually(lambda: len(alerts) > 1, 60)
    stop(daemon)
    bot.home.queue.write_text("damaged")
    bot.run("run", code=1)
    assert [alert["message"][:24] for alert in alerts] == [
        "The queue is empty. Run ",
        "No longer so: The queue ",
        "The daemon cannot start.",
    ]


def test_an_alert_that_fails_is_tried_again(bot, world, monkeypatch):
    def unreachable(*_):
        raise BotError("No network.")

    with monkeypatch.context() as patch:
        patch.setattr("bot.daemon.reporting.send_alert", unreachable)
        world.run(60)
    assert "No network." in [problem.text for problem in daemon_problems(bot.home, world.now)]
    world.run(7200)
    assert len(world.alerts) == 1


def test_a_hung_tick_stops_the_watchdog_and_shows_in_status(bot, systemd):
    bot.fill(1)
    impatient = "import bot.health; bot.health.HUNG_SECONDS = 1"
    hang = "import time, bot.daemon.ticking as t; t.Ticker._attempt = lambda _: time.sleep(999)"
    start_daemon(bot, systemd, prelude=f"{impatient}\n{hang}")
    assert eventually(lambda: time.time() - bot.home.lock("daemon").stat().st_mtime > 2, 60)
    with pytest.raises(Empty):
        await_message(systemd, "never", silence_seconds=1)
    assert "has hung" in bot.run("status", prelude=impatient, code=1)


def test_a_tick_that_keeps_raising_shows_in_status(bot, systemd):
    bot.fill(1)
    daemon = start_daemon(bot, systemd, prelude="import bot.daemon.ticking as t; t.Ticker._attempt = lambda _: 1 / 0")
    assert eventually(lambda: daemon_problems(bot.home, time.time()), 60)
    assert "ZeroDivisionError" in bot.status(code=1)["problems"][0]
    assert daemon.poll() is None


def test_a_posting_process_that_fails_early_or_hangs_is_reported(bot, systemd, monkeypatch):
    bot.fill(1)
    bot.home.deny.mkdir()
    daemon = start_daemon(bot, systemd)
    assert "Cannot read the deny list" in await_message(systemd, "STATUS=The last attempt")
    stop(daemon)
    bot.home.deny.rmdir()
    monkeypatch.setattr("bot.daemon.ticking.POST_SECONDS", 1)
    with lock(bot.home, "send"):
        assert "killed after 1 seconds" in post_in_child(bot.home)
