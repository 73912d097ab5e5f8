"""Posts through real Chromium to the practice Page, each from its own process, with a fault in one of five."""

import os
import signal
from collections import Counter
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from benchmarks.soak.tally import tally
from bot.sandbox.server import serving_app
from tests.browser.practice import Site
from tests.browser.processes import eventually, processes_using

FAULTS = ("page down", "5xx after storing", "killed on loading", "killed after storing", "driver killed after storing")
# The waits that are meant to run out.
PRELUDE = "from bot.destinations.facebook import feed; feed.CLOSE_SECONDS = 3"


def soak(bot, rng, posts):
    site, faults = Site(), Counter()
    with serving_app(site.app) as url, TemporaryDirectory(dir="/tmp") as folder:
        temp = Path(folder)
        bot.configure(BOT_DESTINATION="facebook-browser", FACEBOOK_PAGE_URL=url)
        bot.fill(posts + 200)

        def leftovers():
            return [*processes_using(temp), *processes_using(bot.home.browser), *temp.iterdir()]

        def attempt(fault):
            _plant(fault, site, bot, temp)
            bot.start("post-now", prelude=PRELUDE, env={"TMPDIR": folder}, stdout=DEVNULL, stderr=DEVNULL).wait(300)
            site.views.clear()
            eventually(lambda: not leftovers())
            return len(leftovers())

        left = 0
        while len(site.posts) < posts - 1:
            faults[fault := rng.choice(FAULTS) if rng.random() < 0.2 else None] += 1
            left += attempt(fault)
            assert faults.total() < 2 * posts, "the posts have stopped"
        left += attempt(None)
    result = {"attempts": faults.total() + 1, "faults": faults.total() - faults[None]}
    return result | tally(bot, site.posts) | {"processes and folders left": left}


def _plant(fault, site, bot, temp):
    def kill_bot():
        bot.processes[-1].kill()

    def kill_driver():
        (pid,) = (pid for pid, command in processes_using(temp).items() if "--port=0" in command)
        os.kill(pid, signal.SIGKILL)

    match fault:
        case "page down":
            site.views["/profile.php"] = lambda: ("Down for repairs", 503)
        case "5xx after storing":
            site.views["/posts"] = lambda: site.store() or ("", 500)
        case "killed on loading":
            site.views["/profile.php"] = kill_bot
        case "killed after storing":
            site.views["/posts"] = kill_bot
        case "driver killed after storing":
            site.views["/posts"] = kill_driver
