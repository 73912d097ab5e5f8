"""Starts and stops Chromium. The driver runs under keeper.py, so Selenium never looks for or downloads one."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium.common.exceptions import WebDriverException
from urllib3.exceptions import HTTPError
lazy from selenium.webdriver.chrome.options import Options
lazy from selenium.webdriver.chromium.remote_connection import ChromiumRemoteConnection
lazy from selenium.webdriver.common.proxy import Proxy, ProxyType
lazy from selenium.webdriver.remote.client_config import ClientConfig
lazy from selenium.webdriver.remote.webdriver import WebDriver

from bot.destinations.base import NotSent
from bot.destinations.facebook.profile import claimed_profile
from bot.destinations.facebook.programs import Programs, find_programs
from bot.errors import BotError, SettingsError
from bot.home import Home
from bot.settings import Settings

BROWSER_ERRORS = (WebDriverException, HTTPError, OSError)
"""A dead or silent driver shows as an error of urllib3's, not of Selenium's."""

PAGE_LOAD_SECONDS = 45
COMMAND_SECONDS = 60
QUIT_SECONDS = 15

# Not --remote-debugging-pipe: with it, the driver takes a minute to notice a browser that failed to start.
FLAGS = (
    "--window-size=1280,1000",
    "--disable-dev-shm-usage",  # containers have too little of it
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disk-cache-size=100000000",
)
INHERITED = ("PATH", "LANG", "LC_ALL", "TZ", "TMPDIR", "http_proxy", "https_proxy", "no_proxy")
INHERITED_FOR_A_WINDOW = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_SESSION_TYPE")


@contextmanager
def running_browser(home: Home, settings: Settings, *, visible: bool, seconds: float | None) -> Iterator[WebDriver]:
    """A browser on the home's profile, which is killed after `seconds`. Leaving never raises."""
    programs = find_programs(settings)
    with claimed_profile(home) as profile, _start_keeper(programs, visible, seconds) as keeper:
        assert keeper.stdout
        try:
            start, options = WebDriver, _options(programs, profile, visible)  # Selenium loads while the driver starts
            if not (port := keeper.stdout.readline().strip()).isdigit():
                raise WebDriverException(f"{programs.chromedriver} did not start")
            client = _client_config(int(port))
            connection = ChromiumRemoteConnection(client.remote_server_addr, "goog", "chrome", client_config=client)
            driver = start(connection, options=options)
        except BROWSER_ERRORS as error:
            raise _start_failure(error, keeper.communicate()[0].decode(errors="replace")) from None
        try:
            yield driver
        finally:
            # Only a clean exit writes the latest cookies to disk.
            client.timeout = QUIT_SECONDS
            with suppress(Exception):
                driver.quit()


def describe(error: Exception) -> str:
    """One line, without the driver's stack trace."""
    if isinstance(error, HTTPError):
        return "the browser stopped answering"
    text = error.msg if isinstance(error, WebDriverException) else str(error)
    return (text or type(error).__name__).splitlines()[0].removeprefix("unknown error: ").rstrip(".")


def _start_keeper(programs: Programs, visible: bool, seconds: float | None) -> subprocess.Popen[bytes]:
    """Leaving the process's `with` block closes its input and waits until it has cleaned up."""
    script = Path(__file__).with_name("keeper.py")
    try:
        return subprocess.Popen(
            [sys.executable, "-I", "-S", script, programs.chromedriver, *([str(seconds)] if seconds else [])],
            env=_environment(visible),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # out of reach of Ctrl-C in the terminal
        )
    except OSError as error:
        raise NotSent(
            f"Cannot run {sys.executable}: {error.strerror}. Check its permissions and free memory."
        ) from None


def _environment(visible: bool) -> dict[str, str]:
    """Only what Chromium needs: the bot's own environment may hold secrets."""
    wanted = {name.upper() for name in INHERITED + (INHERITED_FOR_A_WINDOW if visible else ())}
    environment = {name: value for name, value in os.environ.items() if name.upper() in wanted}
    if visible:
        # X11 would look for this under HOME, which the keeper replaces.
        environment["XAUTHORITY"] = os.environ.get("XAUTHORITY") or str(Path.home() / ".Xauthority")
    return environment


def _client_config(port: int) -> ClientConfig:
    return ClientConfig(
        f"http://127.0.0.1:{port}",
        proxy=Proxy({"proxyType": ProxyType.DIRECT}),
        timeout=COMMAND_SECONDS,
        init_args_for_pool_manager={"init_args_for_pool_manager": {"retries": False}},
    )


def _options(programs: Programs, profile: Path, visible: bool) -> Options:
    options = Options()
    options.binary_location = str(programs.chromium)
    options.page_load_strategy = "eager"
    options.unhandled_prompt_behavior = "dismiss"
    options.timeouts = {"pageLoad": PAGE_LOAD_SECONDS * 1000}
    # Start on a blank page: the new tab page is slow, and some builds fetch it from a search engine.
    options.add_experimental_option("prefs", {"session.restore_on_startup": 4, "session.startup_urls": ["about:blank"]})
    for flag in (*FLAGS, f"--user-data-dir={profile}"):
        options.add_argument(flag)
    if not visible:
        options.add_argument("--headless")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium refuses to run as root with its sandbox on
    return options


def _start_failure(error: Exception, log: str) -> BotError:
    if "only supports Chrome version" in str(error):
        return SettingsError(
            "Chromium and chromedriver are of different versions. Update both, "
            "or point BOT_CHROMIUM and BOT_CHROMEDRIVER at a matching pair."
        )
    if re.search(r"No usable sandbox|Failed to move to new namespace|SUID sandbox helper", log):
        return SettingsError(
            "Chromium cannot set up its security sandbox here. Allow unprivileged user namespaces, "
            "or, outside systemd, install its helper (on Debian: sudo apt install chromium-sandbox)."
        )
    if "Missing X server" in log:
        return SettingsError("Chromium cannot open a window on this display. Check DISPLAY and XAUTHORITY.")
    fatal = re.findall(r":FATAL:[^\]]*\] (.*)|(error while loading .*)", log)
    reason = "".join(fatal[-1]).rstrip(".") if fatal else describe(error)
    return NotSent(f"The browser did not start: {reason}. Check that Chromium and chromedriver run as this user.")
