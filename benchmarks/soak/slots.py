"""Months of hourly slots on a simulated clock, over real HTTP, with a fault in one slot of five."""

from collections import Counter
from contextlib import ExitStack, closing
from itertools import pairwise
from statistics import mean
from unittest.mock import patch

from benchmarks.soak.tally import tally
from bot import http
from bot.queue.schedule import set_schedule
from tests.bot.services import SERVICES, Fault
from tests.bot.simulation import HOUR, Crash, Simulation

FAULTS = ("refused", "reset", "stall", "5xx", "429", "401", "crash")
STALL_SECONDS = 0.3


def soak(bot, rng, destination, slots):
    with ExitStack() as stack:
        service = stack.enter_context(closing(SERVICES[destination]()))
        bot.configure(**service.settings)
        world = Simulation(bot, stack)
        bot.fill(slots + 200)
        wire = Wire(service)
        stack.enter_context(patch.object(http, "request", wire.request))
        faults = Counter()
        for _ in range(slots):
            faults[fault := rng.choice(FAULTS) if rng.random() < 0.2 else None] += 1
            _fill_slot(world, service, _plant(fault, service, wire, rng))
        with bot.database() as db:
            set_schedule(db, slot=world.now + 2 * HOUR)
        world.run(HOUR)  # the last doubt gets its time
        gaps = [later.time - earlier.time for earlier, later in pairwise(service.received)]
        return {
            "slots": slots,
            "faults": slots - faults[None],
            **tally(bot, service.posts),
            "bursts": sum(gap < HOUR / 2 for gap in gaps),
            "shortest, mean and longest gap in minutes": [round(each(gaps) / 60, 1) for each in (min, mean, max)],
            "alerts": len(world.alerts),
        }


def _fill_slot(world, service, outage_seconds):
    """Runs until the server has one more post. An outage ends that long after the slot is due."""
    before = len(service.received)
    due = service.received[-1].time + HOUR if before else world.now
    while len(service.received) == before:
        assert world.now < due + 6 * HOUR, "the posts have stopped"
        if world.now >= due + outage_seconds:
            service.listen()
            service.revoked = False
        world.step()


def _plant(fault, service, wire, rng):
    """Returns for how long it lasts, if it is an outage."""
    match fault:
        case "refused":
            service.refuse_connections()
        case "401":
            service.revoked = True
        case "reset" | "stall" | "5xx":
            # Half of the time, the timeline cannot be read just then either.
            blind = rng.random() < 0.5
            answer = (rng.choice([500, 502, 503, 504]), "Error") if fault == "5xx" else fault
            service.faults.append(Fault(answer, stores=True, then=lambda: setattr(wire, "blind", blind)))
        case "429":
            service.faults.append(Fault(service.throttle(rng.randrange(60, 1800))))
        case "crash":
            wire.crash = rng.choice(["before", "after"])
    return rng.randrange(60, HOUR) if fault in {"refused", "401"} else 0


class Wire:
    """Stands between the bot and its HTTP layer, to crash it around a request and to shorten a stall."""

    def __init__(self, service):
        self.service, self.crash, self.blind, self._request = service, None, False, http.request

    def request(self, method, url, **options):
        self.service.unreadable, self.blind = self.blind, False
        if not url.endswith(self.service.publish_path):
            return self._request(method, url, **options)
        crash, self.crash = self.crash, None
        if crash == "before":
            raise Crash
        stalls = self.service.faults and self.service.faults[0].answer == "stall"
        try:
            with patch.object(http, "DEADLINE_SECONDS", STALL_SECONDS if stalls else http.DEADLINE_SECONDS):
                return self._request(method, url, **options)
        finally:
            if crash:
                raise Crash
