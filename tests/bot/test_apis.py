"""How the API destinations sort replies, and what is particular to each."""

import time
from contextlib import closing

import pytest

from bot import http
from bot.destinations import connect, length_rule
from bot.destinations.base import Finding, Misconfigured, NeedsPerson, NotSent, Refused, Uncertain
from bot.destinations.timelines import gist, unix_time
from tests.bot.services import SECRET, Fault
from tests.bot.simulation import HOUR
from tests.browser.processes import eventually

KEY = 1_799_020_800_000_000
FAMILY = "👩‍👩‍👧‍👦"
UNCLEAR = {
    "close": "close",
    "reset": "reset",
    "stall": "stall",
    "cut": "cut",
    "drip": "drip",
    "500": (500, "Error"),
    "no id": (200, {}),
    "302 to a login page": (302, "", {"Location": "/login"}),
    "303 to a dead port": (303, ""),
    "307": (307, ""),
}


def send(bot, message="Hello", key=KEY):
    with connect(bot.home, bot.settings) as connection:
        return connection.send(message, key)


@pytest.mark.parametrize("name", UNCLEAR)
def test_an_unclear_reply_is_uncertain_and_nothing_is_repeated(bot, service, monkeypatch, stack, name):
    answer = UNCLEAR[name]
    if name in {"303 to a dead port", "307"}:
        dead = stack.enter_context(closing(type(service)()))
        dead.refuse_connections()
        answer = (answer[0], "", {"Location": service.publish_path if name == "307" else dead.url})
    service.faults.append(Fault(answer, stores=True))
    with connect(bot.home, bot.settings) as connection:
        if name in {"stall", "drip"}:
            monkeypatch.setattr(http, "DEADLINE_SECONDS", 0.5)
        with pytest.raises(Uncertain):
            connection.send("Hello", KEY)
    assert eventually(lambda: service.posts) == ["Hello"]
    assert service.attempts == 1


def test_a_refused_connection_is_certainly_not_sent(bot, service):
    with connect(bot.home, bot.settings) as connection, pytest.raises(NotSent, match="Cannot connect"):
        service.refuse_connections() or connection.send("Hello", KEY)


def test_credentials_that_die_in_mid_post_are_not_quoted(bot, service):
    with connect(bot.home, bot.settings) as connection:
        service.revoked = True
        with pytest.raises(Misconfigured, match=r"\[secret\]") as caught:
            connection.send("Hello", KEY)
    assert SECRET not in str(caught.value) + repr(bot.settings)


def test_throttling_says_how_long_to_wait(bot, service):
    service.faults.append(Fault(service.throttle(1200)))
    with pytest.raises(NotSent) as caught:
        send(bot)
    assert 1100 < caught.value.wait_seconds <= 1200


def test_a_refusal(bot, service):
    service.faults.append(Fault(service.refusal))
    with pytest.raises(Refused):
        send(bot)


def test_the_timeline_is_paged_to_its_end(bot, service):
    messages = [f"Post {n}" for n in range(45)]
    with connect(bot.home, bot.settings) as connection:
        for n, message in enumerate(messages):
            connection.send(message, KEY + n)
        assert [entry.text for entry in connection.timeline()] == messages[::-1]
        assert connection.find(messages[0], KEY) is Finding.FOUND


def test_netrc_does_not_replace_the_token(bot, mastodon, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login me password other\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    send(bot)
    assert mastodon.received[0].request.token == SECRET


def test_a_huge_reply_is_cut_off(mastodon, monkeypatch):
    monkeypatch.setattr(http, "MAX_BYTES", 10)
    with pytest.raises(http.NoReply, match="more than 10 bytes"):
        http.get(mastodon.url)


@pytest.mark.parametrize(
    ("error", "outcome"),
    [
        ({"code": 368}, NeedsPerson),
        ({"code": 368, "error_subcode": 1346003}, Refused),
        ({"code": 190, "error_subcode": 464}, NeedsPerson),
        ({"code": 190, "error_subcode": 459}, NeedsPerson),
        ({"code": 190, "error_subcode": 463}, Misconfigured),
        ({"code": 200}, Misconfigured),
        ({"code": 100, "error_subcode": 33}, Misconfigured),
        ({"code": 32}, NotSent),
        ({"code": 2, "is_transient": True}, Uncertain),
        ({"code": 1609005}, Refused),
    ],
)
def test_graph_errors_go_by_their_code(bot, graph, error, outcome):
    graph.faults.append(Fault((400, {"error": {"message": "No", "type": "OAuthException", **error}})))
    with pytest.raises(outcome) as caught:
        send(bot)
    assert type(caught.value) is outcome


def test_graph_quotes_the_reason_that_is_meant_for_people(bot, graph):
    graph.faults.append(Fault((400, {"error": {"code": 100, "message": "Invalid", "error_user_msg": "Too rude"}})))
    with pytest.raises(Refused, match="Too rude"):
        send(bot)


def test_a_mention_is_known_again_as_mastodon_spells_it():
    assert gist("Hi @Ann.B@example.org") == gist("Hi @ann.b") != gist("Hi @ann.c")


def test_graph_takes_a_duplicate_as_proof_of_the_first(bot, graph):
    graph.faults.append(Fault((400, {"error": {"code": 506, "message": "Duplicate status message"}})))
    assert "already" in send(bot)


def test_graph_posts_only_with_the_pages_own_token(bot, graph):
    bot.configure(FACEBOOK_PAGE_ID="43")
    with pytest.raises(Misconfigured, match="belongs to 42"):
        send(bot)


def test_mastodon_settings_reach_the_server(bot, mastodon):
    bot.configure(MASTODON_VISIBILITY="private", MASTODON_CONTENT_WARNING="bot")
    send(bot)
    assert mastodon.received[0].request.body == {"status": "Hello", "visibility": "private", "spoiler_text": "bot"}


def test_mastodons_limit_is_remembered_and_counted_its_way(bot, mastodon):
    bot.configure(MASTODON_CONTENT_WARNING="bot")
    mastodon.limit = 40
    assert length_rule(bot.home, bot.settings)("x" * 497)
    send(bot)
    mastodon.refuse_connections()
    fits = length_rule(bot.home, bot.settings)
    message = f"https://pages.example/{'x' * 99} @you@far.example {FAMILY * 8}"  # 23 + 1 + 4 + 1 + 8
    assert (fits(message), fits(message + "x")) == (True, False)


def test_blueskys_two_limits(bot, serve):
    serve("bluesky")
    fits = length_rule(bot.home, bot.settings)
    assert [fits(text) for text in ("e\u0301" * 300, "e" * 301, FAMILY * 120, FAMILY * 121)] == [True, False] * 2


def test_bluesky_logs_in_once_until_its_refresh_token_dies(bot, serve, world):
    bluesky = serve("bluesky")
    for hours, logins in [(0, 1), (1, 1), (3, 1), (80 * 24, 1), (91 * 24, 2)]:
        world.sleep(hours * HOUR)
        send(bot, key=int(time.time() * 1e6))
        assert bluesky.logins == logins
    assert len(bluesky.posts) == 5
    assert bot.home.state("bluesky").stat().st_mode & 0o777 == 0o600


def test_a_bluesky_post_that_is_sent_again_hours_later_is_not_backdated(bot, serve):
    bluesky = serve("bluesky")
    with connect(bot.home, bot.settings) as connection:
        connection.send("Late", int((time.time() - 5 * HOUR) * 1e6))
    (record,) = bluesky.records.values()
    assert unix_time(record["createdAt"]) == pytest.approx(time.time(), abs=60)
