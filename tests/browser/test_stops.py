"""States that need a person stop the bot. A post's own words never do."""

import pytest
from flask import redirect

from bot.destinations.base import NeedsPerson
from bot.destinations.facebook.markup import load_markup
from bot.destinations.facebook.stops import ADVICE


def assert_stops(state, home, site, connect):
    with pytest.raises(NeedsPerson) as caught, connect():
        pass
    (screenshot,) = home.screenshots.iterdir()
    assert str(caught.value) == f"{ADVICE[state]} Screenshot: {screenshot}"
    assert screenshot.read_bytes().startswith(b"\x89PNG")
    assert site.posts == []


@pytest.mark.parametrize(
    ("state", "path"),
    [
        ("logged_out", "/login.php"),
        ("checkpoint", "/checkpoint/123/"),
        ("two_factor", "/two_step_verification/authentication/"),
        ("consent", "/privacy/consent/"),
    ],
)
def test_an_address_that_stops_the_bot(state, path, home, site, connect):
    site.views["/profile.php"] = lambda: redirect(path)
    site.views[path] = lambda: "One moment"
    assert_stops(state, home, site, connect)


NOTICES = [
    ("logged_out", '<form><input name="pass" type="password"></form>'),
    ("captcha", '<iframe src="/recaptcha/anchor"></iframe>'),
    ("consent", '<div role="dialog"><div role="button">Allow all cookies</div></div>'),
    ("blocked", '<div role="dialog">You’re <b>Temporarily</b> Blocked <div role="button">Not now</div></div>'),
    ("suspended", "<h2>We suspended your account</h2>"),
]


@pytest.mark.parametrize(("state", "html"), NOTICES, ids=[state for state, _ in NOTICES])
def test_a_notice_that_stops_the_bot(state, html, home, site, connect):
    site.add_html(html)
    assert_stops(state, home, site, connect)


def test_missing_cookies_mean_logged_out(home, site, connect):
    site.views["/profile.php"] = lambda: "<h1>A public Page</h1>"
    assert_stops("logged_out", home, site, connect)


def test_a_block_in_the_middle_of_composing(site, connect):
    site.vary("on-click", button="next", html='<div role="dialog"><h2>You’re Temporarily Blocked</h2></div>')
    with connect() as page, pytest.raises(NeedsPerson, match="blocked"):
        page.send("#1 You’re Temporarily Blocked")
    assert site.posts == []


def test_stop_phrases_in_posts_and_hidden_dialogs_are_only_words(home, site, connect):
    """The message passes through the editor, the preview in Post settings, and the feed."""
    message = ". ".join(phrase for phrases in load_markup(home)["stop_phrases"].values() for phrase in phrases)
    site.seed("We suspended your account")
    site.add_html('<div role="dialog" hidden><h2>Enter login code</h2><input name="pass"></div>')
    with connect() as page:
        page.send(message)
    assert site.posts[1:] == [message]


def test_every_stop_state_has_advice(home):
    markup = load_markup(home)
    assert {*markup["stop_paths"], *markup["stop_selectors"], *markup["stop_phrases"]} == set(ADVICE)
