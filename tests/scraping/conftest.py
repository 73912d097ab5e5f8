import signal

import pytest

from bot.sandbox.server import serving_app
from bot.scraping.feed import Pace
from tests.importing.running import Runner
from tests.scraping.services import Services


@pytest.fixture
def bot(tmp_path):
    handler = signal.getsignal(signal.SIGTERM)
    yield Runner(tmp_path)
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def waits(monkeypatch):
    """The waits that were asked for. None is sat out."""
    asked = []
    monkeypatch.setattr(Pace, "hold", lambda _, seconds, reason: asked.append(seconds))
    return asked


@pytest.fixture
def server(monkeypatch, waits):
    server = Services()
    with serving_app(server.app) as server.url:
        monkeypatch.setenv("FACEBOOK_GRAPH_URL", f"{server.url}v27.0")
        monkeypatch.setenv("FACEBOOK_PAGE_ID", "42")
        monkeypatch.setenv("FACEBOOK_PAGE_TOKEN", server.token)
        yield server
