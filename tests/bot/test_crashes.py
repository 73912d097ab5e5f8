"""Real processes that are killed, raced, locked out and short of disk. What counts is what the server received."""

import os
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing
from random import Random
from threading import Event

import pytest

from bot.queue.posts import Draft
from bot.queue.refilling import store
from tests.bot.running import finish
from tests.bot.services import SECRET, Fault
from tests.browser.processes import eventually

KILL_IN = "import os, {module}; {module}.{name} = lambda *_, **__: os.kill(os.getpid(), 9)"
IMPATIENT = "import bot.queue.database; bot.queue.database.BUSY_SECONDS = 0.1"
KILL_ON_PUBLISHING = """
import os
from bot.destinations.api import Api
call = Api.call
Api.call = lambda *given, **options: os.kill(os.getpid(), 9) if options.get("publishing") else call(*given, **options)
"""


def hold_next_post(service):
    """The server stores the post, sets the first event, and answers once the second is set."""
    arrived, answer = Event(), Event()
    service.faults.append(Fault(None, stores=True, then=lambda: arrived.set() or answer.wait(120)))
    return arrived, answer


@pytest.mark.parametrize("moment", ["after the claim", "once accepted", "before the commit"])
def test_kill_9_leaves_one_copy_and_loses_nothing(bot, service, moment):
    messages = bot.fill(3)
    if moment == "once accepted":
        service.faults.append(Fault("close", stores=True, then=lambda: bot.processes[-1].kill()))
        prelude = ""
    elif moment == "after the claim":
        prelude = KILL_ON_PUBLISHING
    else:
        prelude = KILL_IN.format(module="bot.delivery.settling", name="weigh_strikes")
    bot.run("post-now", prelude=prelude, code=-9)
    assert bot.states()[0] == "sending"
    bot.run("post-now", prelude="import time; real = time.time; time.time = lambda: real() + 600")
    expected = messages[:1] if moment == "after the claim" else messages[:2]
    assert (service.posts, bot.states().count("posted")) == (expected, len(expected))


def test_the_file_destination_knows_that_a_post_is_absent(bot):
    messages = bot.fill(3)
    bot.run("post-now", prelude=KILL_IN.format(module="bot.destinations.file", name="append_record"), code=-9)
    assert "stopped while sending" in bot.status(code=1)["problems"][0]
    bot.run("post-now")
    assert bot.written() == messages[:1]


def test_two_daemons_four_posters_and_a_refill_at_once(bot, graph):
    messages = bot.fill(9)
    arrived, answer = hold_next_post(graph)
    first = bot.start("post-now")
    assert arrived.wait(120)
    daemons = [bot.start("run") for _ in range(2)]
    posters = [bot.start("post-now") for _ in range(3)]
    assert eventually(lambda: any(daemon.poll() for daemon in daemons), 120)
    with bot.database() as db:
        store(db, [Draft("Fresh", "rnn")], range(100, 200), False, Random(1))
    assert (bot.status()["counts"]["sending"], bot.states()[0]) == (1, "sending")
    answer.set()
    for process in (first, *posters):
        finish(process)
    for daemon in daemons:
        daemon.terminate()
    assert sorted(daemon.wait(120) for daemon in daemons) == [0, 1]
    assert graph.posts == messages[:4]
    with bot.database() as db:
        assert not db.execute("SELECT * FROM events WHERE new_state = 'uncertain'").fetchall()


@pytest.mark.parametrize(("command", "number"), [("run", "SIGTERM"), ("run", "SIGINT"), ("post-now", "SIGTERM")])
def test_a_stop_lets_the_post_in_flight_finish(bot, graph, command, number):
    messages = bot.fill(3)
    arrived, answer = hold_next_post(graph)
    process = bot.start(command, start_new_session=True)
    assert arrived.wait(120)
    os.killpg(process.pid, signal.Signals[number])
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.6)
    answer.set()
    finish(process)
    assert (graph.posts, bot.states()[0]) == (messages[:1], "posted")


@pytest.mark.parametrize("after_the_send", [False, True])
def test_a_locked_database(bot, graph, after_the_send):
    messages = bot.fill(3)
    with closing(sqlite3.connect(bot.home.queue, check_same_thread=False)) as other:
        if after_the_send:
            graph.faults.append(Fault(None, stores=True, then=lambda: other.execute("BEGIN EXCLUSIVE")))
        else:
            other.execute("BEGIN EXCLUSIVE")
        assert "locked by another program" in bot.run("post-now", prelude=IMPATIENT, code=1)
    assert graph.posts == messages[:after_the_send]
    bot.run("post-now")
    assert graph.posts == messages[: 1 + after_the_send]
    assert bot.states().count("posted") == 1 + after_the_send


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")
@pytest.mark.parametrize("after_the_send", [False, True])
def test_a_full_disk(bot, graph, after_the_send):
    def fill_disk():
        """Every write to a file fails from here on."""
        resource.prlimit(bot.processes[-1].pid, resource.RLIMIT_FSIZE, (0, 0))

    messages, read = bot.fill(3), graph.read
    if after_the_send:
        graph.faults.append(Fault(None, stores=True, then=fill_disk))
    else:
        graph.read = lambda request: fill_disk() or read(request)
    assert "disk space" in bot.run("post-now", code=1, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert graph.posts == messages[:after_the_send]
    graph.read = read
    bot.run("post-now")
    assert graph.posts == messages[: 1 + after_the_send]


def test_no_failure_shows_or_stores_a_secret(bot, service):
    bot.fill(9)
    bot.configure(BOT_HEARTBEAT_URL=f"{service.url}/{SECRET}", BOT_ALERT_URL=f"nothing://{SECRET}")
    echo = {"error": {"message": f"Bad request from {SECRET}"}}
    service.faults += [Fault((400, echo)), Fault((500, echo)), Fault("reset", stores=True)]
    printed = []

    def run(*arguments):
        printed.extend(bot.start(*arguments).communicate(timeout=120))

    for _ in range(3):
        run("post-now")
    service.revoked = True
    for command in ("post-now", "doctor", "status"):
        run(command)
    service.refuse_connections()
    run("post-now")
    assert "[secret]" in "".join(printed)
    assert SECRET not in "".join(printed)
    holders = {path.name for path in bot.home.root.iterdir() if SECRET.encode() in path.read_bytes()}
    assert holders - {".bluesky.json"} == {".env"}
