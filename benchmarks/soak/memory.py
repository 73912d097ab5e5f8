"""The real daemon's resident memory, with six months in the queue: as it posts once a second, then idle."""

import os
import time
from contextlib import closing
from pathlib import Path
from subprocess import DEVNULL

from tests.bot.services import Mastodon
from tests.browser.processes import eventually

IDLE_SECONDS = 12


def soak(bot, posts):
    bot.fill(4380)
    result = {}
    with closing(Mastodon()) as service:
        bot.configure(**service.settings, BOT_INTERVAL="1s")
        daemon = bot.start("run", stdout=DEVNULL, stderr=DEVNULL)
        for count in (posts // 10, posts // 2, posts):
            assert eventually(lambda count=count: len(service.received) >= count, 60 * posts)
            result[f"MB after {count} posts"] = _resident_mb(daemon)
        daemon.terminate()
        daemon.wait()
        for destination in ("mastodon", "facebook-browser"):
            bot.configure(BOT_DESTINATION=destination, FACEBOOK_PAGE_URL=service.url, BOT_INTERVAL="1h")
            daemon = bot.start("run", stdout=DEVNULL, stderr=DEVNULL)
            time.sleep(IDLE_SECONDS)
            result[f"MB idle with {destination}"] = _resident_mb(daemon)
            daemon.terminate()
            assert daemon.wait() == 0
    return result


def _resident_mb(process):
    pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6, 1)
