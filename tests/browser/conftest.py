import tempfile
from pathlib import Path

import pytest

from bot.destinations.facebook import posting
from bot.home import Home
from bot.sandbox.server import serving_app
from bot.settings import load_settings
from tests.browser.practice import Site

LEXICAL = Path(__file__).parents[1] / "lexical" / "dist" / "editor.js"


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


@pytest.fixture
def site():
    site = Site()
    with serving_app(site.app) as site.url:
        yield site


@pytest.fixture
def lexical(site):
    if not LEXICAL.exists():
        pytest.fail("The Lexical editor is not built. Run `npm ci && npm run build` in tests/lexical.", pytrace=False)
    site.serve_script("/static/editor.js", LEXICAL.read_text())


@pytest.fixture(params=["plain", "lexical"])
def each_editor(request):
    if request.param == "lexical":
        request.getfixturevalue("lexical")


@pytest.fixture
def settings(home, site):
    return lambda **given: load_settings(home.env, {"FACEBOOK_PAGE_URL": site.url, **given})


@pytest.fixture
def connect(home, settings):
    return lambda **given: posting.connect(home, settings(**given))


@pytest.fixture
def shorten(monkeypatch):
    """Cut short a wait that is meant to run out, such as `shorten("feed.CLOSE_SECONDS")`."""

    def shorten(*names, seconds=0.5):
        for name in names:
            monkeypatch.setattr(f"bot.destinations.facebook.{name}", seconds)

    return shorten


@pytest.fixture
def temp(monkeypatch):
    """The browser's TMPDIR. Pytest's own folders are too deep for Chromium's socket."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        monkeypatch.setenv("TMPDIR", folder)
        yield Path(folder)
