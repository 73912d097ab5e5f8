"""Nothing is posted unless the browser acts as the Page."""

import pytest
from flask import make_response, render_template, request

from bot.destinations.base import NeedsPerson
from bot.destinations.facebook.identity import id_in_address
from bot.sandbox.app import PAGE_ID


def page_without_an_id(acting_as_page):
    response = make_response(
        render_template("page.html", acting_as_page=acting_as_page, feed={"total": 0, "posts": []})
    )
    response.set_cookie("c_user", "1")
    response.set_cookie("xs", "1")
    return response


def test_the_setting_outranks_the_address(connect):
    with (
        pytest.raises(NeedsPerson, match=rf"profile {PAGE_ID}, not as the Page \(42\)"),
        connect(FACEBOOK_PAGE_ID="42"),
    ):
        pass


def test_a_switch_to_another_profile_than_the_redirect_names(site, connect):
    site.views["/switch"] = lambda: ("", 204, {"Set-Cookie": "i_user=42"})
    site.views["/profile.php"] = lambda: page_without_an_id("i_user" in request.cookies)
    with pytest.raises(NeedsPerson, match=rf"profile 42, not as the Page \({PAGE_ID}\)"), connect():
        pass


def test_the_admins_own_composer_is_never_used(site, connect, shorten):
    site.views["/"] = lambda: page_without_an_id(acting_as_page=True)
    shorten("identity.LATE_SWITCH_SECONDS")
    with pytest.raises(NeedsPerson, match="acting as your own profile"), connect():
        pass


def test_a_page_with_no_known_id(site, connect):
    """Its name also begins like /login, which must not stop the bot."""
    site.views["/loginconfessions"] = lambda: page_without_an_id("i_user" in request.cookies)
    with connect(FACEBOOK_PAGE_URL=f"{site.url}loginconfessions") as page:
        page.send("#1 Hello")
    assert site.posts == ["#1 Hello"]


def test_identity_is_checked_again_before_post(site, connect):
    with connect() as page:
        page.tab.driver.delete_cookie("i_user")
        with pytest.raises(NeedsPerson, match="acting as your own profile"):
            page.send("#1 Hello")
    assert site.posts == []


def test_the_switch_is_remembered(site, connect):
    switches = []
    site.views["/switch"] = lambda: switches.append(1)
    for _ in range(2):
        with connect():
            pass
    assert len(switches) == 1


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/profile.php?sk=about&id=123", "123"),
        ("/people/Some-Page/123/", "123"),
        ("/profile.php?id=abc", None),
        ("/confessions2027?id=5", None),
    ],
)
def test_ids_in_addresses(path, expected):
    assert id_in_address(f"https://pages.example{path}") == expected
