import sys
from pathlib import Path

import pytest
import requests

from bot.queue.schedule import read_schedule, set_schedule
from tests.bot.running import Operator, finish
from tests.web.serving import PAGES, Owner


@pytest.fixture
def stranger():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def test_nothing_is_shown_or_changed_without_the_link(bot, db, owner, stranger):
    bot.fill(1)
    for path in [*PAGES, "/?key=wrong", "/?key=é", "/screenshots/facebook-1.png"]:
        reply = stranger.get(owner.root + path)
        assert (reply.status_code, "Confession 1" in reply.text) == (403, False)
    assert stranger.post(f"{owner.root}/pause", {"csrf": owner.csrf}).status_code == 403
    assert not read_schedule(db).paused


def test_the_link_is_exchanged_for_a_cookie(bot, stranger):
    reply = stranger.get(bot.link, allow_redirects=False)
    assert bot.link.startswith("http://127.0.0.1:")
    assert reply.headers["Location"] == "/"
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert bot.link.partition("=")[2] not in reply.headers["Set-Cookie"]


@pytest.mark.parametrize(("host", "status"), [("localhost:9000", 303), ("other.example", 400)])
def test_only_loopback_names_are_answered(bot, stranger, host, status):
    assert stranger.get(bot.link, headers={"Host": host}, allow_redirects=False).status_code == status


@pytest.mark.parametrize(("token", "origin"), [("wrong", None), (None, "http://127.0.0.1:1"), (None, "null")])
def test_a_form_from_elsewhere_changes_nothing(db, owner, token, origin):
    reply = owner.session.post(f"{owner.root}/pause", {"csrf": token or owner.csrf}, headers={"Origin": origin})
    assert (reply.status_code, read_schedule(db).paused) == (403, False)


@pytest.mark.parametrize("back", ["//other.example", "/\\other.example", "/\t/other.example", "https://other.example"])
def test_a_form_leads_back_only_to_our_pages(owner, back):
    reply = owner.session.post(f"{owner.root}/pause", {"csrf": owner.csrf, "back": back}, allow_redirects=False)
    assert reply.headers["Location"] == "/"


def test_no_secret_is_shown_even_if_a_service_repeats_it(bot, db, owner):
    bot.fill(1)
    bot.configure(MASTODON_TOKEN="marker-1", BOT_ALERT_URL="json://127.0.0.1/marker-2", BLUESKY_APP_PASSWORD="marker-3")
    set_schedule(db, problem="It said: marker-1 is revoked.")
    assert "[secret] is revoked" in owner.get("/")
    assert not any("marker" in owner.get(path) for path in PAGES)


def test_settings_that_break_are_named_until_they_are_mended(bot, owner):
    bot.configure(BOT_INTERVAL="marker")
    assert "BOT_INTERVAL" in (page := owner.get("/", 503))
    assert "marker" not in page
    bot.configure(BOT_INTERVAL="1h")
    assert "Next post" in owner.get("/")


@pytest.mark.parametrize("path", ["/posts/7", f"/posts/{10**30}", "/queue?show=x", "/screenshots/..%2F.env.png"])
def test_what_is_not_there_is_not_found(owner, path):
    assert "Not found" in owner.get(path, 404)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_server_loads_no_torch(bot, owner):
    bot.fill(1)
    for path in PAGES:
        owner.get(path)
    libraries = Path(f"/proc/{bot.server.pid}/maps").read_text()
    assert ("numpy" in libraries, "libtorch" in libraries) == (True, False)


def test_a_link_lasts_as_long_as_its_server(tmp_path):
    bot = Operator(tmp_path / "home")
    try:
        server = bot.start("web", "--port", 0)
        link = server.stdout.readline()
        assert "The queue is empty" in Owner(link.strip()).get("/queue")
        assert bot.run("web", "--link") == link
        assert bot.home.state("web").stat().st_mode & 0o777 == 0o600
        assert "already being served" in bot.run("web", "--port", 0, code=1)
        server.terminate()
        finish(server)
        assert not bot.home.state("web").exists()
    finally:
        bot.close()
