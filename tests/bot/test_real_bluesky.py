"""Against Bluesky's reference server, on loopback. Opt-in: docs/destinations.md says how to run it."""

import os
import socket
import subprocess
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from bot import http
from bot.destinations import connect, length_rule
from bot.destinations.base import Finding, Refused, Uncertain
from bot.files import read_state, write_state

INSTALLED = os.environ.get("TEST_BLUESKY_SERVER")
pytestmark = pytest.mark.skipif(not INSTALLED, reason="TEST_BLUESKY_SERVER is not set")
FAMILY = "👩‍👩‍👧‍👦"
NUMBERS = count()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        ports = [str(each.getsockname()[1]) for each in (one, other)]
    script, folder = Path(__file__).with_name("bluesky_server.mjs"), tmp_path_factory.mktemp("bluesky")
    with subprocess.Popen(["node", script, Path(INSTALLED).resolve(), folder, *ports], stdout=subprocess.PIPE) as node:
        try:
            assert b"ready\n" in iter(node.stdout.readline, b"")
            yield f"http://127.0.0.1:{ports[1]}"
        finally:
            node.kill()


class Account:
    def __init__(self, url):
        self.url, self.token, self.handle = url, None, f"parody{next(NUMBERS)}.test"
        details = {"handle": self.handle, "email": f"{self.handle}@example.test", "password": "test-password"}
        self.token = self.call("POST", "server.createAccount", json=details)["accessJwt"]
        self.app_password = self.call("POST", "server.createAppPassword", json={"name": "bot"})["password"]

    def call(self, method, name, **options):
        reply = http.request(method, f"{self.url}/xrpc/com.atproto.{name}", token=self.token, **options)
        assert reply.status == 200, reply.body
        return reply.json()

    @property
    def posts(self):
        query = {"repo": self.handle, "collection": "app.bsky.feed.post", "limit": 100}
        return [each["value"]["text"] for each in self.call("GET", "repo.listRecords", params=query)["records"]][::-1]


@pytest.fixture
def account(bot, server):
    account = Account(server)
    bot.configure(BOT_DESTINATION="bluesky", BLUESKY_URL=server)
    bot.configure(BLUESKY_HANDLE=account.handle, BLUESKY_APP_PASSWORD=account.app_password)
    return account


def new_key():
    return time.time_ns() // 1000


def test_posts_arrive_across_processes_and_a_kill_on_one_login(bot, account):
    messages = bot.fill(2, f"naïve\n\n{FAMILY}\t<b>")
    bot.run("post-now")
    tokens = read_state(bot.home.state("bluesky"))
    kill = "import os, bot.delivery.settling as s; s.weigh_strikes = lambda _: os.kill(os.getpid(), 9)"
    bot.run("post-now", prelude=kill, code=-9)
    bot.run("post-now")
    assert (account.posts, bot.states()) == (messages, ["posted"] * 3)
    assert read_state(bot.home.state("bluesky")) == tokens


def test_a_key_makes_one_post_and_never_overwrites_it(bot, account):
    key = new_key()
    with connect(bot.home, bot.settings) as connection:
        assert connection.find("Hello", key) is Finding.ABSENT
        assert connection.send("Hello", key) == connection.send("Hello", key)
        with pytest.raises(Uncertain):
            connection.send("Changed", key)
        assert connection.find("Hello", key) is Finding.FOUND
        for n in range(30):
            connection.send(f"Post {n}", new_key())
        assert [entry.text for entry in connection.timeline()] == account.posts[::-1]
    assert account.posts[:2] == ["Hello", "Post 0"]


def test_the_length_rule_agrees_with_the_server(bot, account):
    fits = length_rule(bot.home, bot.settings)
    texts = [unit * n for unit, most in [("e\u0301", 300), ("🇳🇿", 300), (FAMILY, 120)] for n in (most, most + 1)]
    with connect(bot.home, bot.settings) as connection:
        for text in texts:
            with suppress(Refused):
                connection.send(text, new_key())
    assert account.posts == list(filter(fits, texts)) == texts[::2]


def test_a_stale_token_is_refreshed_and_a_revoked_password_is_reported(bot, account):
    def spoil_access_token():
        state = read_state(bot.home.state("bluesky"))
        write_state(bot.home.state("bluesky"), **state | {"access": state["access"][:-4] + "AAAA"})

    messages = bot.fill(3)
    bot.run("post-now")
    spoil_access_token()
    bot.configure(BLUESKY_APP_PASSWORD="a login would fail")
    bot.run("post-now")
    account.call("POST", "server.revokeAppPassword", json={"name": "bot"})
    spoil_access_token()
    bot.configure(BLUESKY_APP_PASSWORD=account.app_password)
    assert "BLUESKY_APP_PASSWORD" in bot.run("post-now", code=1)
    assert account.posts == messages[:2]


def test_the_bot_label_is_seen(bot, account):
    labels = {"$type": "com.atproto.label.defs#selfLabels", "values": [{"val": "bot"}]}
    profile = {"$type": "app.bsky.actor.profile", "labels": labels}
    place = {"repo": account.handle, "collection": "app.bsky.actor.profile", "rkey": "self"}
    with connect(bot.home, bot.settings) as connection:
        assert connection.bot_label_advice()
        account.call("POST", "repo.putRecord", json=place | {"record": profile})
        assert connection.bot_label_advice() is None
