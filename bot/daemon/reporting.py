"""Tells the journal and the operator of each problem once, and again when it clears."""

import logging
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.alerts import send_alert
from bot.daemon.systemd import notify
from bot.errors import BotError
from bot.files import read_state, write_state
from bot.health import Problem
from bot.home import Home
from bot.settings import Settings

RETRY_SECONDS = 300

log = logging.getLogger(__name__)


class Reporter:
    """What was announced is kept outside the database, whose damage needs announcing too."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self._saved = read_state(home.state("daemon"))
        self._announced: dict[str, str] = dict(self._saved.get("announced", {}))
        self._troubles: dict[str, str] = {}
        self._logged: list[str] | None = None
        self._alert_failure: str | None = None
        self._failed_at = 0.0

    def report(self, settings: Settings, problems: Sequence[Problem] | None, troubles: Mapping[str, str]) -> None:
        """`troubles` are the daemon's own. `problems` is None if the queue cannot be read; then none has cleared."""
        keys = {text: key for key, text in troubles.items()}  # two steps often fail for one reason
        self._troubles = {key: text for text, key in keys.items()}
        current = [*(problems or ()), *(Problem(key, text) for key, text in self._troubles.items())]
        self._log([problem.text for problem in current])
        if problems is not None:
            cleared = self._announced.keys() - {problem.key for problem in current}
            texts = [f"No longer so: {self._announced[key]}" for key in sorted(cleared)]
            if cleared and self._send(settings, "has recovered", texts):
                self._announced = {key: text for key, text in self._announced.items() if key not in cleared}
        self.alert(settings, current)

    def alert(self, settings: Settings, problems: Sequence[Problem]) -> None:
        new = {each.key: each.text for each in problems if each.urgent and each.key not in self._announced}
        if new and self._send(settings, "needs you", list(new.values())):
            self._announced |= new
        failure = {"alert": self._alert_failure} if self._alert_failure and new else {}
        state = {"announced": dict(self._announced), "troubles": self._troubles | failure}
        if state != {name: self._saved.get(name) for name in state}:
            with suppress(OSError):  # on a full disk, memory has to do
                write_state(self.home.state("daemon"), **state)
                self._saved = state

    def _send(self, settings: Settings, news: str, texts: Sequence[str]) -> bool:
        if not settings.alert_url or (self._alert_failure and abs(time.time() - self._failed_at) < RETRY_SECONDS):
            return False
        try:
            send_alert(settings.alert_url, f"Confessions Bot ({self.home.root.name}) {news}", "\n\n".join(texts))
        except (BotError, OSError) as error:
            log.error(error)
            self._alert_failure, self._failed_at = str(error), time.time()
            return False
        self._alert_failure = None
        return True

    def _log(self, texts: list[str]) -> None:
        if texts == self._logged:
            return
        for text in texts:
            if text not in (self._logged or ()):
                log.error(text)
        if self._logged and not texts:
            log.info("No problems are left.")
        notify(f"STATUS={' '.join(' '.join(texts).split())[:1000] or 'Running'}")
        self._logged = texts
