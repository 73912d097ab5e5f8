from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.bot.running import Operator
from tests.bot.services import SERVICES
from tests.bot.simulation import Simulation


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def bot(request, tmp_path, stack):
    if "world" in request.fixturenames and Path("/dev/shm").is_dir():  # simulated days would wait on the disk
        tmp_path = Path(stack.enter_context(TemporaryDirectory(dir="/dev/shm")))
    return stack.enter_context(closing(Operator(tmp_path / "home")))


@pytest.fixture
def serve(bot, stack):
    """Starts the stand-in for a destination, and points the bot at it."""

    def serve(name):
        service = stack.enter_context(closing(SERVICES[name]()))
        bot.configure(**service.settings)
        return service

    return serve


@pytest.fixture(params=list(SERVICES))
def service(request, serve):
    return serve(request.param)


@pytest.fixture
def mastodon(serve):
    return serve("mastodon")


@pytest.fixture
def graph(serve):
    """With no idempotency key, it shows every repeat."""
    return serve("facebook-graph")


@pytest.fixture
def world(bot, stack):
    return Simulation(bot, stack)
