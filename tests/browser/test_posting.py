"""Posts arrive once and unchanged. Every test counts what the server received."""

from threading import Event

import pytest

from bot.destinations.base import Finding, NotSent, Refused
from bot.destinations.facebook import composer
from bot.sandbox.server import serving

AWKWARD = [
    "#101 😂 👩‍👩‍👧 👍🏽 🇳🇿 ❤️ naïve שלום",
    "#102 first\n\n\nafter blank lines\nends in a #hashtag\nand goes on",
    "#103 a\ttab,  two spaces, <b>&amp;</b> \"quotes\" 'and' ${this} `too` \\n",
    "#104 it closes with a #hashtag",
]
LONG = "#105 " + "I have been in the library since Tuesday. " * 12


def test_a_fresh_profile_posts_to_the_sandbox_as_shipped(connect):
    with serving() as sandbox, connect(FACEBOOK_PAGE_URL=sandbox.url) as page:
        assert page.send("#1 Hello") == "found in the Page's feed"
    assert sandbox.posts == ["#1 Hello"]


def test_awkward_text_arrives_unchanged(each_editor, site, connect):
    """The sandbox shows an upsell before the first post's composer, and holds the third post behind another."""
    with connect() as page:
        for message in AWKWARD:
            page.send(message)
    assert site.posts == AWKWARD


def test_text_goes_in_line_by_line_when_a_paste_fails(each_editor, site, connect, shorten, monkeypatch):
    site.vary("no-paste")
    insert_lines = composer._insert_lines

    def patiently(*arguments):
        shorten("composer.READ_BACK_SECONDS", seconds=20)
        insert_lines(*arguments)

    monkeypatch.setattr(composer, "_insert_lines", patiently)
    shorten("composer.READ_BACK_SECONDS")
    message = "\n".join(AWKWARD)
    with connect() as page:
        page.send(message)
    assert site.posts == [message]


def test_the_lexical_editor_really_offers_suggestions(lexical, site, connect):
    """Without this, the tests of closing hashtags would prove nothing."""
    opened = Event()
    site.views["/popup"] = lambda: opened.set() or ""
    site.vary("report-popup")
    with connect() as page:
        composer.write(page.tab, "a")
        page.tab.driver.switch_to.active_element.send_keys(" #tag")
        assert opened.wait(30)


def test_a_composer_without_next(site, connect):
    site.vary("no-next")
    with connect() as page:
        page.send("#1 Straight to Post")
    assert site.posts == ["#1 Straight to Post"]


def test_a_restored_draft_is_replaced(site, connect):
    site.vary("draft")
    with connect() as page:
        page.send("#1 New")
    assert site.posts == ["#1 New"]


def test_text_that_the_editor_changes_is_not_posted(site, connect, shorten):
    site.vary("autocorrect")
    shorten("composer.READ_BACK_SECONDS")
    with connect() as page, pytest.raises(NotSent, match="did not keep the text"):
        page.send("#1 I feed a duck")
    assert site.posts == []


def test_a_rehearsal_publishes_nothing_and_leaves_no_draft(site, connect):
    with connect() as page:
        assert "stopped before Post" in page.rehearse("#1 Only practising")
        assert site.posts == []
        page.send("#2 For real")
    assert site.posts == ["#2 For real"]


def test_blank_and_overlong_posts_are_refused(site, connect):
    with connect() as page:
        for message in (" \n", "a" * 63_207):
            with pytest.raises(Refused):
                page.send(message)
    assert site.posts == []


def test_a_post_is_found_behind_see_more_and_emoji_images(site, connect):
    site.seed(f"{LONG}Another ending.")
    site.vary("emoji-images")
    message = f"❤️ {LONG}😂"
    with connect() as page:
        assert page.send(message) == "found in the Page's feed"
    assert site.posts[1:] == [message]


def test_shows_scrolls_and_needs_the_whole_text(site, connect):
    site.seed("#1 The oldest", f"{LONG}The end.", *(f"Filler {number}" for number in range(12)))
    site.vary("windowed-feed")
    with connect() as page:
        assert page.find("#1 The oldest") is Finding.FOUND
        assert page.find(f"{LONG}The end.") is Finding.FOUND
        assert page.find(LONG) is Finding.UNKNOWN
