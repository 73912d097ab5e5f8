"""Opens the Page and acts as it. Without this, a post would land on the admin's own timeline."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from bot.destinations.base import NeedsPerson
from bot.destinations.facebook.stops import stopped
from bot.destinations.facebook.tab import Tab, View, missing

LOGIN_COOKIES = {"c_user", "xs"}
PROFILE_COOKIE = "i_user"
LATE_SWITCH_SECONDS = 3


@dataclass(frozen=True)
class Identity:
    page_id: str | None
    """The profile to act as, if the settings or the Page's address tell."""

    def holds(self, tab: Tab, view: View) -> bool:
        acting_as = _acting_as(tab)
        return acting_as == self.page_id if self.page_id else bool(acting_as and not view.switch)

    def check(self, tab: Tab, view: View) -> None:
        if not self.holds(tab, view):
            raise self.mistaken(tab)

    def mistaken(self, tab: Tab) -> NeedsPerson:
        acting_as = _acting_as(tab)
        actual = f"profile {acting_as}" if acting_as else "your own profile"
        wanted = f"the Page ({self.page_id})" if self.page_id else "the Page"
        return NeedsPerson(
            f"The browser is acting as {actual}, not as {wanted}. Check FACEBOOK_PAGE_URL and FACEBOOK_PAGE_ID, "
            "or run `bot login` and switch to the Page with an account that manages it."
        )


def become_page(tab: Tab, page_id: str | None) -> Identity:
    view = open_page(tab)
    identity = Identity(page_id or id_in_address(tab.page_url) or id_in_address(view.address))
    if not view.switch and not identity.holds(tab, view):
        view = next((later for later in tab.watch(LATE_SWITCH_SECONDS) if later.switch), view)
    if view.switch and not (view.open_composer and identity.holds(tab, view)):
        before = _acting_as(tab)
        views = tab.watch_clicking(lambda view: view.switch)
        if not any(not view.switch and _acting_as(tab) != before for view in views):
            raise identity.mistaken(tab)
        view = open_page(tab)  # a switch can end on the home feed
    identity.check(tab, view)
    return identity


def open_page(tab: Tab) -> View:
    """Load the Page, and wait until it offers to compose or to switch."""
    tab.load_page()
    for view in tab.watch():
        if view.status >= 400 or view.address.startswith("chrome-error:"):
            raise tab.unreachable(f"it answered with error {view.status}" if view.status else "it did not answer")
        _acting_as(tab)
        if view.open_composer or view.switch:
            return view
    raise missing("the button that opens the composer or switches to the Page", "labels.open_composer or labels.switch")


def id_in_address(address: str) -> str | None:
    parts = urlsplit(address)
    if match := re.fullmatch(r"/people/[^/]+/([0-9]+)/?", parts.path):
        return match[1]
    given = parse_qs(parts.query).get("id", [""])[0]
    return given if parts.path.rstrip("/") == "/profile.php" and given.isdecimal() else None


def _acting_as(tab: Tab) -> str | None:
    """The id of the Page that the account has switched to. Raises if no account is logged in."""
    cookies = tab.cookies()
    if not cookies.keys() >= LOGIN_COOKIES:
        raise stopped("logged_out")
    return cookies.get(PROFILE_COOKIE)
