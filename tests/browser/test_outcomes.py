"""Before the click on Post a failure is NotSent. After it, only the feed can make it anything but Uncertain."""

import socket
from threading import Event

import pytest

from bot.destinations.base import NeedsPerson, NotSent, Uncertain
from bot.destinations.facebook.composer import write
from bot.destinations.facebook.screenshots import KEPT


def test_an_unreachable_page(connect):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        with pytest.raises(NotSent, match="ERR_CONNECTION_REFUSED") as caught, connect(FACEBOOK_PAGE_URL=address):
            pass
    assert not isinstance(caught.value, NeedsPerson)


def test_an_error_page_is_not_taken_for_a_logout_and_old_screenshots_go(home, site, connect):
    home.screenshots.mkdir()
    for number in range(KEPT + 5):
        (home.screenshots / f"facebook-20000101-{number:06}.png").touch()
    site.views["/profile.php"] = lambda: ("Down for repairs", 503)
    with pytest.raises(NotSent, match="error 503") as caught, connect():
        pass
    assert not isinstance(caught.value, NeedsPerson)
    assert len(list(home.screenshots.iterdir())) == KEPT
    assert str(caught.value).endswith(str(max(home.screenshots.iterdir())))


def test_a_page_that_never_loads(site, connect, shorten):
    over = Event()
    site.views["/profile.php"] = lambda: over.wait(60) and ""
    shorten("browser.PAGE_LOAD_SECONDS", seconds=2)
    with pytest.raises(NotSent, match="took too long"), connect():
        pass
    over.set()


def test_a_missing_button_names_its_entry(site, connect, shorten, monkeypatch):
    def write_then_hurry(*arguments):
        write(*arguments)
        shorten("tab.STEP_SECONDS")

    monkeypatch.setattr("bot.destinations.facebook.composer.write", write_then_hurry)
    site.replace('aria-label="Post"', 'aria-label="Publish"')
    with connect() as page, pytest.raises(NotSent, match=r"labels\.post in facebook\.toml\. Screenshot"):
        page.send("#1 Hello")
    assert site.posts == []


def test_a_covered_post_button_was_certainly_not_clicked(site, connect):
    site.vary("no-next")
    site.vary("covered")
    with connect() as page, pytest.raises(NotSent, match="Something covers the Post button"):
        page.send("#1 Hello")
    assert site.posts == []


def test_post_is_not_clicked_without_time_to_confirm(site, connect, shorten):
    shorten("posting.CONFIRM_SECONDS", seconds=1000)
    with connect() as page, pytest.raises(NotSent, match="Too little time"):
        page.send("#1 Hello")
    assert site.posts == []


@pytest.mark.parametrize("hangs", [False, True], ids=["errors", "hangs"])
def test_a_server_that_stores_the_post_and_then_fails(site, connect, shorten, hangs):
    over = Event()

    def publish():
        site.store()
        over.wait(60 if hangs else 0)
        return "", 500

    site.views["/posts"] = publish
    shorten("feed.CLOSE_SECONDS", seconds=2)
    with connect() as page:
        assert page.send("#1 Hello") == "found in the Page's feed"
    over.set()
    assert site.posts == ["#1 Hello"]


def test_an_older_copy_is_no_evidence(site, connect, shorten):
    site.seed("#1 Hello")
    site.views["/posts"] = lambda: ("", 201)
    shorten("feed.UPDATE_SECONDS")
    with connect() as page, pytest.raises(Uncertain, match=r"did not turn up in the feed\. Screenshot"):
        page.send("#1 Hello")
    assert site.posts == ["#1 Hello"]


def test_a_feed_that_does_not_update_is_loaded_afresh(site, connect, shorten):
    site.views["/feed.json"] = lambda: ("", 503)
    shorten("feed.UPDATE_SECONDS")
    with connect() as page:
        page.send("#1 Hello")
    assert site.posts == ["#1 Hello"]


def test_a_doubled_post_is_reported(site, connect):
    site.views["/posts"] = site.store
    with connect() as page:
        assert "twice" in page.send("#1 Hello")
    assert site.posts == ["#1 Hello", "#1 Hello"]


def test_a_site_that_goes_down_after_the_click(site, connect, shorten):
    def publish():
        site.store()
        site.views["/profile.php"] = lambda: ("Down for repairs", 503)
        return "", 500

    site.views["/posts"] = publish
    shorten("feed.CLOSE_SECONDS", seconds=2)
    with connect() as page, pytest.raises(Uncertain, match="error 503"):
        page.send("#1 Hello")
    assert site.posts == ["#1 Hello"]


def test_a_block_after_the_click_is_uncertain(site, connect):
    site.vary("on-click", button="post", html='<div role="dialog">You’re Temporarily Blocked</div>')
    with connect() as page, pytest.raises(Uncertain, match="blocked the account"):
        page.send("#1 Hello")
