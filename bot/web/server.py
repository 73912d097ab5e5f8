"""The page as a process: its port, its link, and its children's end."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from bot.errors import BotError
from bot.files import read_state, write_state
from bot.home import Home
from bot.locks import is_held, lock
from bot.sandbox.server import serving_app
from bot.web.app import create_app
from bot.web.site import Site


@contextmanager
def serving(site: Site, port: int) -> Iterator[str]:
    """Yields the link, which holds the secret. Leaving stops the jobs, though a post in flight finishes."""
    key, state = secrets.token_urlsafe(32), site.home.state("web")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of any request that has to wait
    with lock(site.home, "web", if_busy="The page is already being served. `bot web --link` prints its link."):
        Thread(target=_prepare, args=[site], daemon=True).start()
        try:
            with serving_app(create_app(site, key), port) as url:
                write_state(state, link=f"{url}?key={key}")
                yield current_link(site.home)
        finally:
            state.unlink(missing_ok=True)
            site.jobs.stop_all()


def current_link(home: Home) -> str:
    if not (link := is_held(home, "web") and read_state(home.state("web")).get("link")):
        raise BotError("The page is not being served. Start it with `bot web`.")
    return str(link)


def _prepare(site: Site) -> None:
    with suppress(BotError, OSError):  # the page that needs the corpus will say what is wrong with it
        site.reader.prepare()
        site.reader.compare("")
