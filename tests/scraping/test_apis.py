"""Scraping through an API."""

import json
import time
from datetime import UTC, datetime, timedelta

import pytest

from bot.scraping import walk
from bot.scraping.feed import Pace
from tests.importing.running import SECRET
from tests.scraping.services import HIDDEN, TIME

each_service = pytest.mark.parametrize("service", ["graph", "mastodon", "bluesky"])
REFUSED = {"error": "no"}, 403


def texts(*numbers):
    return [f"Post {n} & more" for n in numbers]


@each_service
def test_every_public_post_comes_in_once_and_no_secret_reaches_the_disk(bot, server, service):
    server.add(130)
    server.posts.append(HIDDEN)
    server.add(119)
    bot.run("scrape", server.address(service))
    assert bot.texts == texts(*(n for n in range(249, -1, -1) if n != 130))
    assert {post["time"] for post in bot.posts} == {TIME}
    assert not [path for path in bot.home.root.iterdir() if SECRET.encode() in path.read_bytes()]


@each_service
def test_a_later_run_fetches_only_what_is_new_and_still_knows_an_announcement(bot, server, service):
    server.add(250)
    bot.run("scrape", server.address(service))
    server.add(1)
    server.posts.append("We are closed for the summer.")
    server.requests.clear()
    report = bot.json("scrape", server.address(service))
    assert (report["added"], report["dropped"], len(server.requests)) == (1, {"announcement (no number)": 1}, 1)
    assert bot.json("scrape", server.address(service), "--all")["dropped"]["repeat"] == 251


@each_service
def test_a_failed_run_keeps_what_it_read_and_the_next_goes_on_from_there(bot, server, service):
    server.add(600)
    server.answers = {5: REFUSED}
    assert "answered 403" in bot.run("scrape", server.address(service), status=1).stderr
    read = len(bot.texts)
    assert read == 4 * int(server.requests[0]["limit"])
    server.add(3)
    server.answers = {}
    report = bot.json("scrape", server.address(service))
    assert sorted(bot.texts) == sorted(texts(*range(603)))
    assert report["dropped"]["repeat"] < read / 4


def test_runs_that_each_fail_leave_no_gap(bot, server):
    server.add(300)
    for fails_at, new in [(3, 100), (2, 100), (4, 0)]:
        server.requests.clear()
        server.answers = {fails_at: REFUSED}
        bot.run("scrape", server.address("mastodon"), status=1)
        server.add(new)
    server.answers = {}
    bot.run("scrape", server.address("mastodon"))
    assert sorted(bot.texts) == sorted(texts(*range(500)))


def test_ctrl_c_saves_what_was_read(bot, server, monkeypatch):
    def interrupt(_):
        if server.requests:
            raise KeyboardInterrupt

    server.add(60)
    monkeypatch.setattr(Pace, "wait", interrupt)
    assert "Interrupted" in bot.run("scrape", server.address("mastodon"), status=1).stderr
    assert len(bot.texts) == 40


def test_posts_are_on_disk_before_the_run_ends(bot, server, monkeypatch):
    saved = []
    monkeypatch.setattr(Pace, "wait", lambda _: saved.append(bot.home.corpus.exists()))
    server.add(250)
    bot.run("scrape", "graph")
    assert saved == [False, True, True]


def test_an_empty_page_is_not_the_end_but_endless_ones_are(bot, server, monkeypatch):
    server.add(5)
    empty = {"data": [], "paging": {"next": f"{server.url}?after=5&access_token={server.token}"}}
    server.answers = {1: empty}
    assert bot.json("scrape", "graph")["added"] == 5
    monkeypatch.setattr(walk, "MAX_IDLE_BATCHES", 3)
    server.answers = dict.fromkeys(range(99), empty)
    assert "no more posts" in bot.run("scrape", "graph", status=1).stderr
    assert SECRET not in bot.home.scraped.read_text()


def in_ten_minutes():
    return datetime.now(UTC) + timedelta(minutes=10)


@pytest.mark.parametrize(
    ("service", "answer"),
    [
        ("mastodon", lambda: ({}, 429, {"X-RateLimit-Reset": in_ten_minutes().isoformat()})),
        ("bluesky", lambda: ({}, 429, {"RateLimit-Reset": str(int(in_ten_minutes().timestamp()))})),
        (
            "graph",
            lambda: (
                {"error": {"code": 80001}},
                400,
                {"X-Business-Use-Case-Usage": json.dumps({"42": [{"estimated_time_to_regain_access": 9}]})},
            ),
        ),
    ],
)
def test_a_rate_limit_is_waited_out(bot, server, waits, service, answer):
    server.add(150)
    server.answers = {2: answer()}
    assert bot.json("scrape", server.address(service))["added"] == 150
    assert len(waits) == 1
    assert 500 < waits[0] <= 600


@pytest.mark.parametrize(
    ("service", "answer"),
    [
        ("mastodon", ([], {"X-RateLimit-Remaining": "2", "Retry-After": "60"})),
        ("graph", ({"data": []}, {"X-App-Usage": '{"call_count": 95}'})),
    ],
)
def test_it_slows_down_before_the_limit(bot, server, waits, service, answer):
    server.answers = {1: answer}
    bot.run("scrape", server.address(service))
    assert waits == [60]


def test_a_long_limit_ends_the_run_and_says_when_to_come_back(bot, server, waits):
    server.answers = {1: ({}, 429, {"Retry-After": "7200"})}
    assert "in 120 minutes" in bot.run("scrape", server.address("bluesky"), status=1).stderr
    assert not waits


def test_faults_are_tried_again_a_few_times(bot, server, waits):
    server.answers = dict.fromkeys(range(99), ("Bad gateway", 502))
    assert "answered 502" in bot.run("scrape", "graph", status=1).stderr
    assert waits == [2, 4, 8, 16]


def test_graph_is_asked_for_less_when_it_says_so(bot, server):
    server.add(60)
    server.answers = {1: ({"error": {"code": 1, "message": "Please reduce the amount of data"}}, 500)}
    assert bot.json("scrape", "graph")["added"] == 60
    assert [each["limit"] for each in server.requests] == ["100", "50", "50"]


def test_one_failure_does_not_stop_the_other_pages_and_shows_no_token(bot, server, monkeypatch):
    server.add(3)
    monkeypatch.setenv("FACEBOOK_PAGE_TOKEN", f"old-{SECRET}")
    report = bot.json("scrape", "graph", f"{server.url}@nobody", f"{server.url}@page?token={SECRET}", status=1)
    assert report["added"] == 3
    assert ["FACEBOOK_PAGE_TOKEN" in error for error in report["errors"].values()] == [True, False]


@pytest.mark.parametrize("is_own", [True, False])
def test_the_mastodon_token_goes_to_its_own_server_only(bot, server, monkeypatch, is_own):
    monkeypatch.setenv("MASTODON_URL", server.url if is_own else "https://other.example")
    monkeypatch.setenv("MASTODON_TOKEN", "abc")
    bot.run("scrape", server.address("mastodon"))
    assert server.requests[0]["auth"] == ("Bearer abc" if is_own else None)


def test_the_bots_own_posts_and_forgotten_ones_stay_out(bot, server, monkeypatch):
    monkeypatch.setenv("BOT_DESTINATION", "file")
    server.add(3)
    bot.run("queue", "add", "Post 1 & more")
    bot.run("post-now")
    bot.imported("a.txt", "Post 2 & more")
    bot.run("corpus", "forget", "--source", "a.txt")
    assert bot.json("scrape", "graph")["dropped"] == {"the bot's own": 1, "forgotten": 1}
    assert bot.texts == texts(0)


def test_requests_keep_their_distance(bot, server):
    server.add(250)
    start = time.monotonic()
    bot.run("scrape", "graph", "--pause", 0.3)
    assert time.monotonic() - start >= 0.6
