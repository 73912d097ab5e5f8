"""`kill -9` at random moments, on real processes that post to real sockets."""

import os
import signal
import time
from contextlib import closing, suppress
from pathlib import Path
from subprocess import DEVNULL
from threading import Event

from benchmarks.soak.tally import tally
from tests.bot.running import ROOT
from tests.bot.services import SERVICES

LATENCY_SECONDS = 0.005
SITE_CUSTOMIZE = """
import os, time
real, ahead = time.time, int(os.environ["AHEAD"])
time.time = lambda: real() + ahead
"""


def soak(bot, rng, destination, kills):
    """Half of the kills hit `bot post-now`. The others hit the daemon together with its posting process.

    Most of a process's life is imports, so the random wait starts at its first request. Each process finds the clock
    an hour later than the last, as if the bot had been down that long.
    """
    with closing(SERVICES[destination]()) as service:
        bot.configure(**service.settings)
        bot.fill(kills + 200)
        working, respond = Event(), service.respond

        def slowly(request):
            working.set()
            time.sleep(LATENCY_SECONDS)
            answer = respond(request)
            time.sleep(LATENCY_SECONDS)
            return answer

        service.respond = slowly
        clock = Clock(bot)
        span_seconds, landed = 0.1, 0
        while landed < kills:
            working.clear()
            before = len(service.received)
            process = bot.start(rng.choice(["run", "post-now"]), env=clock.later(), stdout=DEVNULL, stderr=DEVNULL)
            assert working.wait(120)
            victims = [process.pid, *_children(process.pid)]
            time.sleep(rng.uniform(0, span_seconds))
            for pid in victims:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            landed += process.wait() == -signal.SIGKILL
            # Keeps the kills on both sides of the request that publishes, however fast the machine is.
            span_seconds *= 0.96 if len(service.received) > before else 1.04
        bot.run("post-now", env=clock.later())
        with bot.database() as db:
            integrity = db.execute("PRAGMA integrity_check").fetchone()[0]
        return {"kills": kills} | tally(bot, service.posts) | {"integrity": integrity}


class Clock:
    """Moves `time.time` in a process and its children, and in the stand-in server."""

    def __init__(self, bot):
        self.folder, self.ahead_seconds, real = bot.home.root.parent, 0, time.time
        (self.folder / "sitecustomize.py").write_text(SITE_CUSTOMIZE)
        time.time = lambda: real() + self.ahead_seconds

    def later(self):
        self.ahead_seconds += 3700
        return {"AHEAD": str(self.ahead_seconds), "PYTHONPATH": f"{self.folder}:{ROOT}"}


def _children(pid):
    found = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(status.read_text().rpartition(")")[2].split()[1]) == pid:
                found.append(int(status.parent.name))
    return found
