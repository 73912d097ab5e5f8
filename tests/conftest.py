import os

import pytest

# The tests run side by side, and torch's threads crawl when they share cores.
os.environ["OMP_NUM_THREADS"] = "1"


@pytest.fixture(autouse=True)
def no_outside_settings(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("BOT_", "FACEBOOK_", "MASTODON_", "BLUESKY_", "NOTIFY_SOCKET", "WATCHDOG_")):
            monkeypatch.delenv(name)
