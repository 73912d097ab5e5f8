"""Scraping the practice Page's long feed in real Chromium."""

from dataclasses import replace

import pytest
from flask import redirect, request

from bot.sandbox import history
from bot.sandbox.app import Post, create_app
from bot.sandbox.history import Entry, invent
from bot.sandbox.server import serving_app
from bot.scraping import browser
from tests.importing.running import SECRET

TIME = "2026-01-01T00:00:00+00:00"


class Site:
    def __init__(self):
        self.entries = list(invent(70))
        self.published = []
        self.batches = []
        self.answer = lambda: None
        self.app = create_app(self.published, history=self.entries)
        self.app.before_request(self._intercept)

    def _intercept(self):
        if "batch" in request.args:
            self.batches.append(int(request.args["batch"]))
        return self.answer()

    @property
    def expected(self):
        posts = [(entry.text.split(" ", 1)[1], entry.time) for entry in self.entries if entry.kind == "post"]
        return list(dict.fromkeys(posts))


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(browser, "END_SECONDS", 1.5)
    site = Site()
    with serving_app(site.app) as site.root:
        site.url = f"{site.root}history"
        yield site


def scraped(bot):
    return [(post["text"], post["time"]) for post in bot.posts]


def test_every_post_comes_in_exactly_and_a_later_run_stops_at_what_it_knows(bot, site, monkeypatch):
    monkeypatch.setattr(history, "STALLS", {6: 2})  # longer than the wait for a feed that has ended
    site.entries[:] = [
        replace(entry, text=SECRET) if entry.kind in {"shared", "for friends"} else entry for entry in site.entries
    ]
    assert max(len(text) for text, _ in site.expected) > 2500
    report = bot.json("scrape", site.url)
    assert scraped(bot) == site.expected
    assert report["dropped"].keys() == {"no text", "repost", "private"}

    monkeypatch.setattr(history, "STALLS", {})
    site.entries.insert(history.PINNED, Entry(1000, "#71 Newer than the pinned ones", TIME))
    site.batches.clear()
    assert bot.json("scrape", site.url)["added"] == 1
    assert max(site.batches) < len(site.entries) // history.BATCH


def test_a_checkpoint_stops_the_run_with_its_posts_saved_and_the_next_run_finishes(bot, site):
    site.answer = lambda: (
        redirect("/checkpoint/1")
        if request.path.endswith("/posts/7")
        else "Wait"
        if "checkpoint" in request.path
        else None
    )
    site.entries[:] = site.entries[history.PINNED :][-30:]
    result = bot.run("scrape", site.url, site.root, status=1)
    assert "checkpoint. Run `bot login`" in result.stderr
    assert "Not tried" in result.stderr
    assert 10 < len(bot.posts) < len(site.expected)
    site.answer = lambda: None
    bot.run("scrape", site.url)
    assert scraped(bot) == site.expected


def test_a_long_post_whose_permalink_is_gone_is_not_kept_in_part(bot, site):
    site.entries[:] = [Entry(1, "word " * 600, TIME), Entry(2, "short", TIME)]
    site.answer = lambda: ("Gone", 404) if "/posts/" in request.path else None
    assert bot.json("scrape", site.url)["dropped"] == {"cut short": 1}
    assert bot.texts == ["short"]


def test_a_login_wall_is_not_passed(bot, site):
    site.answer = lambda: '<form id="login_form"><input name="pass"></form><p data-ad-preview="message">behind it'
    assert "logged out" in bot.run("scrape", site.url, status=1).stderr
    assert bot.texts == []


def test_a_feed_that_hangs_is_not_taken_for_finished(bot, site, monkeypatch):
    monkeypatch.setattr(browser, "STALL_SECONDS", 3)
    site.answer = lambda: ("", 500) if request.args.get("batch") == "1" else None
    assert "has been loading" in bot.run("scrape", site.url, status=1).stderr


def test_stories_without_a_mark_are_found_by_their_message(bot, site):
    story = '<div><a href="/p/posts/{0}">3 May 2025</a><div data-ad-preview="message">{0}<br>line</div></div>'
    site.answer = lambda: f"<main>{story.format('one')}{story.format('two')}</main>"
    bot.run("scrape", site.url)
    assert scraped(bot) == [("one\nline", "3 May 2025"), ("two\nline", "3 May 2025")]


def test_a_post_that_will_not_unfold_is_read_from_its_permalink(bot, site, monkeypatch):
    monkeypatch.setattr(browser, "UNFOLD_SECONDS", 0.2)
    page = '<div role="article"><a href="/p/posts/1">3h</a><div data-ad-preview="message">It began {}</div></div>'
    site.answer = lambda: page.format("well." if "/posts/" in request.path else "… <button>See more</button>")
    bot.run("scrape", site.url)
    assert scraped(bot) == [("It began well.", None)]


def test_the_practice_page_itself_can_be_read(bot, site):
    site.published += [Post("first\n\n\nspaced"), Post("folded " * 60 + "end")]
    bot.run("scrape", site.root)
    assert bot.texts == [post.text for post in reversed(site.published)]


def test_in_another_language_nothing_comes_in_until_the_audience_can_be_read(bot, site):
    @site.app.after_request
    def translate(response):
        response.direct_passthrough = False
        response.data = response.data.replace(b'lang="en"', b'lang="fr"').replace(b"Shared with", b"Visible par")
        return response

    site.entries[:] = [Entry(n, f"#{n} Number {n}", TIME, "for friends" if n % 2 else "post") for n in range(8)]
    assert "selectors.audience" in bot.run("scrape", site.url, status=1).stderr
    assert bot.posts == []
    (bot.home.root / "facebook.toml").write_text(
        """selectors.audience = '[title^="Visible par"]'\nlabels.public = ["Visible par Public"]"""
    )
    bot.run("scrape", site.url)
    assert scraped(bot) == site.expected
