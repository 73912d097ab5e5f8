"""Alerts through apprise. It runs in a process of its own: it is large, it can hang, and it may print its URL."""

import json
import subprocess
import sys

lazy from apprise import Apprise

from bot.errors import BotError

ALERT_SECONDS = 60
BAD_URL = 78


def send_alert(url: str, title: str, body: str) -> None:
    """With an empty body, it only checks the URL."""
    try:
        code = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=json.dumps([url, title, body]).encode(),  # arguments can be read by every user
            capture_output=True,
            timeout=ALERT_SECONDS,
            start_new_session=True,
            check=False,
        ).returncode
    except subprocess.TimeoutExpired:
        code = 1
    if code == BAD_URL:
        raise BotError("BOT_ALERT_URL is not an address that apprise knows. See https://github.com/caronc/apprise.")
    if code:
        raise BotError("An alert could not be sent. Check BOT_ALERT_URL and the network with `bot doctor --alert`.")


def _notify(url: str, title: str, body: str) -> int:
    apprise = Apprise()
    if not apprise.add(url):
        return BAD_URL
    # One service is enough, or a broken one would have the others told over and over.
    return 0 if not body or any(apprise.notify(title=title, body=body, body_format="text")) else 1


if __name__ == "__main__":
    sys.exit(_notify(*json.load(sys.stdin)))
