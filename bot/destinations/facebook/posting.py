"""The destination: one browser for each connection, and every failure sorted into not sent or uncertain."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from selenium.common.exceptions import ElementClickInterceptedException
lazy from selenium.webdriver.remote.webelement import WebElement

from bot.destinations.base import ATTEMPT_SECONDS, Connection, Entry, Finding, NeedsPerson, NotSent, Refused, Uncertain
from bot.destinations.facebook import BOT_LABEL_ADVICE, LONGEST_POST, fits
from bot.destinations.facebook.markup import load_markup
from bot.destinations.facebook.programs import find_programs
from bot.errors import BotError, SettingsError
from bot.home import Home
from bot.settings import Settings
lazy from bot.destinations.facebook import composer, feed
lazy from bot.destinations.facebook.browser import BROWSER_ERRORS, describe, running_browser
lazy from bot.destinations.facebook.identity import Identity, become_page, open_page
lazy from bot.destinations.facebook.screenshots import save_screenshot
lazy from bot.destinations.facebook.tab import Tab

WIND_UP_SECONDS = 10
"""Waits end this long before the browser is killed, which leaves time for a screenshot and a clean exit."""
CONFIRM_SECONDS = 20
"""With less time left than this, a click on Post would only make an uncertain post."""
COVERED_CLICKS = 3


class Page(Connection):
    """The Page, open in a browser that acts as it."""

    def __init__(self, home: Home, tab: Tab, identity: Identity) -> None:
        self.home = home
        self.tab = tab
        self.identity = identity
        self.account = f"Page {identity.page_id or tab.page_url} in the browser"
        self.used = False

    def send(self, message: str, key: int = 0) -> str:
        with failing_as_not_sent(self.home, self.tab):
            self._write(message)
            before = feed.count_copies(self.tab, message)
        for _ in range(COVERED_CLICKS):
            with failing_as_not_sent(self.home, self.tab):
                button = self._post_button(message)
            if evidence := self._publish(button, message, before):
                return evidence
        raise NotSent(_with_screenshot("Something covers the Post button.", self.home, self.tab))

    def rehearse(self, message: str) -> str:
        with failing_as_not_sent(self.home, self.tab):
            self._write(message)
            self._post_button(message)
        return _with_screenshot(
            "wrote the post as the Page, read it back and stopped before Post.", self.home, self.tab
        )

    def find(self, message: str, key: int = 0) -> Finding:
        """A post that is not in the feed may be held for review, or shown in other words."""
        with failing_as_not_sent(self.home, self.tab):
            self._begin(message)
            return Finding.FOUND if feed.search(self.tab, message) else Finding.UNKNOWN

    def timeline(self) -> Iterator[Entry]:
        raise NotSent("A browser cannot list the Page's posts reliably.")

    def bot_label_advice(self) -> str:
        return BOT_LABEL_ADVICE

    def _begin(self, message: str) -> None:
        self.tab.message = message
        if self.used:
            open_page(self.tab)
        self.used = True

    def _write(self, message: str) -> None:
        if not message.strip() or not fits(message):
            raise Refused(f"Facebook takes posts of 1 to {LONGEST_POST:,} characters, not counting blank ones.")
        self._begin(message)
        composer.write(self.tab, message)

    def _post_button(self, message: str) -> WebElement:
        view = composer.reach_post_button(self.tab, message)
        self.identity.check(self.tab, view)
        if self.tab.seconds_left() < CONFIRM_SECONDS:
            raise NotSent("Too little time was left to confirm a post. Check the network and the machine's load.")
        assert view.post
        return view.post

    def _publish(self, button: WebElement, message: str, before: int) -> str | None:
        """The evidence, or None if something covered the button, which the driver checks before it clicks."""
        halt = None
        try:
            try:
                button.click()
            except ElementClickInterceptedException:
                return None
            if new := feed.await_new_copies(self.tab, message, before):
                if new == 1:
                    return "found in the Page's feed"
                return f"found in the Page's feed {'twice' if new == 2 else f'{new} times'}: delete the extra by hand"
            reason = "It did not turn up in the feed."
        except Exception as error:
            reason = _explain(error, self.tab)
            halt = reason if isinstance(error, NeedsPerson) else None
        text = f"Post was clicked, but the post could not be confirmed, so look for it on the Page. {reason}"
        raise Uncertain(_with_screenshot(text, self.home, self.tab), halt)


def check(home: Home, settings: Settings) -> None:
    page_url(settings)
    load_markup(home)
    find_programs(settings)


def length_rule(home: Home, settings: Settings) -> Callable[[str], bool]:
    return fits


@contextmanager
def connect(home: Home, settings: Settings) -> Iterator[Connection]:
    with opened_page(home, settings) as page:
        yield page


@contextmanager
def opened_page(home: Home, settings: Settings) -> Iterator[Page]:
    deadline = time.monotonic() + ATTEMPT_SECONDS - WIND_UP_SECONDS
    address, markup = page_url(settings), load_markup(home)
    with running_browser(home, settings, visible=False, seconds=ATTEMPT_SECONDS) as driver:
        tab = Tab(driver, markup, address, deadline)
        with failing_as_not_sent(home, tab):
            tab.check_selectors()
            identity = become_page(tab, settings.facebook_page_id)
        yield Page(home, tab, identity)


def page_url(settings: Settings) -> str:
    if not settings.facebook_page_url:
        raise SettingsError(
            "FACEBOOK_PAGE_URL is not set. Put your Page's address in .env, "
            "or, to practise, the address that `bot sandbox` prints."
        )
    return settings.facebook_page_url


@contextmanager
def failing_as_not_sent(home: Home, tab: Tab) -> Iterator[None]:
    """For the steps before the click on Post."""
    try:
        yield
    except (NotSent, *BROWSER_ERRORS) as error:
        kind = type(error) if isinstance(error, NotSent) else NotSent
        raise kind(_with_screenshot(_explain(error, tab), home, tab)) from None


def _explain(error: Exception, tab: Tab) -> str:
    if isinstance(error, BotError):
        return str(error)
    if tab.seconds_left() <= 0:
        return f"The browser ran past its {ATTEMPT_SECONDS} seconds. Check the network and the machine's load."
    return f"The browser failed: {describe(error)}. If this keeps happening, check the machine's free memory."


def _with_screenshot(text: str, home: Home, tab: Tab) -> str:
    path = save_screenshot(tab.driver, home.screenshots)
    return f"{text} Screenshot: {path}" if path else text
