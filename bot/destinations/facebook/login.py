"""`bot login`: a person signs in by hand, in the profile that the bot posts with. The bot never sees a password."""

import math
import os
import sys
from collections.abc import Callable

from bot.destinations.facebook.browser import running_browser
from bot.destinations.facebook.markup import load_markup
from bot.destinations.facebook.posting import failing_as_not_sent, opened_page, page_url
from bot.destinations.facebook.tab import Tab
from bot.errors import SettingsError
from bot.home import Home
from bot.settings import Settings


def login(home: Home, settings: Settings, wait_for_person: Callable[[], None]) -> str:
    address, markup = page_url(settings), load_markup(home)
    if sys.platform != "darwin" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise SettingsError(
            "`bot login` opens a browser window, and there is no display here. On a server, connect with `ssh -X` "
            "and run it again, or run it on a Linux desktop and copy the home's browser folder to the server."
        )
    with running_browser(home, settings, visible=True, seconds=None) as driver:
        tab = Tab(driver, markup, address, deadline=math.inf)
        with failing_as_not_sent(home, tab):
            tab.load_page()
        wait_for_person()
    # A second browser proves that the login survives a restart, and works even if the person closed the window.
    with opened_page(home, settings) as page:
        page_id = page.identity.page_id
    if page_id:
        return f"Logged in, and acting as the Page ({page_id})."
    return "Logged in, and acting as a Page. Set FACEBOOK_PAGE_ID, so that the bot can check which one."
