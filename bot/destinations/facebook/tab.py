"""Looking at the browser's tab, and waiting for it. Every wait watches for stop states and dismisses upsells."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    StaleElementReferenceException,
    TimeoutException,
    WebDriverException,
)
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from bot.destinations.base import NotSent
from bot.destinations.facebook.browser import describe
from bot.destinations.facebook.markup import OVERRIDE_FILE, Markup
from bot.destinations.facebook.stops import stopped
from bot.errors import SettingsError

STEP_SECONDS = 20
POLL_SECONDS = 0.03
CLICK_AGAIN_SECONDS = 2
"""A button can be drawn before its script has loaded, and then the first click does nothing."""


@dataclass(frozen=True)
class View:
    """What the tab shows at one moment, as scripts/survey.js reports it."""

    address: str
    status: int
    stop: str | None
    dismiss: WebElement | None
    switch: WebElement | None
    open_composer: WebElement | None
    composing: bool
    editor: WebElement | None
    has_caret: bool
    draft: str | None
    next: WebElement | None
    post: WebElement | None


type Pick = Callable[[View], WebElement | None]


class Tab:
    def __init__(self, driver: WebDriver, markup: Markup, page_url: str, deadline: float) -> None:
        self.driver = driver
        self.markup = markup
        self.page_url = page_url
        self.deadline = deadline
        self.message = ""
        """The post in hand. Dialogs may quote it, and its words are never a reason to stop."""

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def run(self, script: str, *arguments: object) -> Any:
        """Call the function in scripts/SCRIPT.js with the markup table and these arguments."""
        return self.driver.execute_script(_source(script), self.markup, *arguments)

    def cookies(self) -> dict[str, str]:
        return {cookie["name"]: cookie["value"] for cookie in self.driver.get_cookies()}

    def check_selectors(self) -> None:
        if invalid := self.run("validate"):
            raise SettingsError(f"{OVERRIDE_FILE}: {invalid[0]} is not a valid CSS selector. Correct it or remove it.")

    def load_page(self) -> None:
        """Always a GET: a refresh could submit a post again."""
        try:
            self.driver.get(self.page_url)
        except WebDriverException as error:
            raise self.unreachable(
                "it took too long" if isinstance(error, TimeoutException) else describe(error)
            ) from None

    def unreachable(self, reason: str) -> NotSent:
        return NotSent(
            f"Cannot load the Page from {urlsplit(self.page_url).netloc}: {reason}. "
            "Check FACEBOOK_PAGE_URL and the network. The practice Page needs `bot sandbox` to be running."
        )

    def watch(self, seconds: float | None = None) -> Iterator[View]:
        """A fresh view every few milliseconds until the time is up, leaving out those that an upsell covers."""
        start = time.monotonic()
        end = min(start + (seconds or STEP_SECONDS), self.deadline)
        while True:
            # A look that began in time always counts, however slow the machine is.
            last = time.monotonic() >= end
            if view := self._look():
                if view.stop:
                    raise stopped(view.stop)
                if view.dismiss:
                    click(view.dismiss)
                else:
                    yield view
            if last:
                return
            time.sleep(min((time.monotonic() - start) / 20, POLL_SECONDS))  # most waits end at once

    def watch_clicking(self, pick: Pick) -> Iterator[View]:
        """Like `watch`, and clicks a button for as long as it is offered. Only for buttons that are safe to repeat."""
        clicked, clicked_at = None, 0.0
        for view in self.watch():
            yield view
            button = pick(view)
            if button and (button != clicked or time.monotonic() - clicked_at > CLICK_AGAIN_SECONDS) and click(button):
                clicked, clicked_at = button, time.monotonic()

    def _look(self) -> View | None:
        """None while one document is giving way to another."""
        with suppress(JavascriptException, StaleElementReferenceException):
            if found := self.run("survey", self.message):
                return View(**found)
        return None


def click(element: WebElement) -> bool:
    """False if the element was covered or had gone."""
    try:
        element.click()
    except ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException:
        return False
    return True


def missing(what: str, entry: str) -> NotSent:
    return NotSent(f"Could not find {what}. If Facebook's layout or language differs, set {entry} in {OVERRIDE_FILE}.")


@cache
def _source(script: str) -> str:
    folder = files(__package__) / "scripts"
    parts = [(folder / f"{name}.js").read_text(encoding="utf-8") for name in ("dom", script)]
    return "\n".join([*parts, f"return {script}(...arguments);"])
