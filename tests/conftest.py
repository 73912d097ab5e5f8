import os

import pytest


@pytest.fixture(autouse=True)
def no_outside_settings(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("BOT_", "FACEBOOK_", "NOTIFY_SOCKET", "WATCHDOG_")):
            monkeypatch.delenv(name)
