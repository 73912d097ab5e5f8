"""One home, one server and one browser serve all these tests. Each test starts with an empty queue."""

from contextlib import closing
from unittest.mock import patch

import pytest

from bot.destinations.facebook.browser import running_browser
from bot.queue.database import open_database
from tests.bot.running import Operator, finish
from tests.web.serving import DEMO, Owner, console


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    with closing(Operator(tmp_path_factory.mktemp("web") / "home")) as bot, patch.dict("os.environ") as environment:
        for name in [name for name in environment if name.startswith("BOT_")]:
            del environment[name]
        bot.run("import", DEMO)
        server = bot.start("web", "--port", 0)
        bot.server, bot.link = server, server.stdout.readline().strip()
        bot.blank_queue = bot.home.queue.read_bytes()
        yield bot
        server.terminate()
        finish(server)


@pytest.fixture
def bot(served):
    served.given = {}
    served.configure(BOT_DESTINATION="file", BOT_MIX="ngram")
    served.home.queue.write_bytes(served.blank_queue)
    for name in ("deny.txt", "posts.jsonl", "sent.jsonl"):
        (served.home.root / name).unlink(missing_ok=True)
    return served


@pytest.fixture
def db(bot):
    with open_database(bot.home.queue) as db:
        yield db


@pytest.fixture
def owner(bot):
    owner = Owner(bot.link)
    with owner.session:
        yield owner


@pytest.fixture(scope="session")
def chromium(served, tmp_path_factory):
    own = Operator(tmp_path_factory.mktemp("browser") / "home")
    with running_browser(own.home, own.settings, visible=False, seconds=1200) as driver:
        driver.get(served.link)
        yield driver


@pytest.fixture
def visit(chromium, owner):
    """Opens a page. A script error or a breach of the content security policy fails the test."""

    def visit(path):
        chromium.get(owner.root + path)
        return chromium

    console(chromium)
    yield visit
    assert [entry for entry in console(chromium) if entry["source"] != "network"] == []
    chromium.get("about:blank")
