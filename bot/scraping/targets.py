"""What an address points to, and how to read it."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from bot.destinations.base import required
from bot.errors import BotError
from bot.home import Home
from bot.scraping.feed import Feed, Pace
from bot.settings import Settings, values
lazy from bot.scraping.bluesky import BlueskyFeed
lazy from bot.scraping.browser import open_feed
lazy from bot.scraping.graph import GraphFeed
lazy from bot.scraping.mastodon import MastodonFeed

LOOPBACK = {"localhost", "127.0.0.1", "::1"}
FACEBOOK = re.compile(r"(^|\.)(facebook|fb)\.com$")
NOT_A_PAGE = re.compile(r"$|/(groups|messages|messenger|stories|friends|me|home\.php)(/|$)")
FORMS = "https://www.facebook.com/PAGE, graph, https://SERVER/@NAME or https://bsky.app/profile/HANDLE"


@dataclass(frozen=True)
class Target:
    service: str
    source: str  # its name in the corpus and in messages, without any token that the address held
    server: str
    open: Callable[[Pace], AbstractContextManager[Feed]]

    @property
    def is_local(self) -> bool:
        return urlsplit(self.server).hostname in LOOPBACK


def find_target(address: str, home: Home, settings: Settings) -> Target:
    """Connects to nothing."""
    if address == "graph":
        return _graph(required(settings.facebook_page_id, "FACEBOOK_PAGE_ID", "your Page's id"), settings)
    if account := re.fullmatch(r"@([\w.-]+)@([\w.-]+)", address):
        address = f"https://{account[2]}/@{account[1]}"
    try:
        url = urlsplit(values.web_address(address if "://" in address else f"https://{address}"))
    except ValueError as error:
        raise BotError(f"An address {error}. Give {FORMS}.") from None
    server, path = f"{url.scheme}://{url.netloc.lower()}", url.path.rstrip("/")
    host, source = url.hostname or "", f"{url.netloc.lower().removeprefix('www.')}{path}"

    is_graph = host == "graph.facebook.com" or url.netloc == urlsplit(settings.facebook_graph_url).netloc
    if is_graph and (page := re.fullmatch(r"(?:/v[\d.]+)?/(\d+)(?:/\w+)?", path)):
        return _graph(page[1], settings)
    if profile := re.fullmatch(r"/profile/@?([\w.:-]+)", path):
        pds = server if host in LOOPBACK else settings.bluesky_url
        return Target("bluesky", source, pds, lambda pace: nullcontext(BlueskyFeed(pds, profile[1], pace)))
    if not FACEBOOK.search(host) and (user := re.fullmatch(r"/(?:@|users/)([\w.@-]+)", path)):
        return Target(
            "mastodon", source, server, lambda pace: nullcontext(MastodonFeed(server, user[1], settings, pace))
        )
    if host in LOOPBACK or (FACEBOOK.search(host) and not is_graph and not NOT_A_PAGE.match(path)):
        query = "".join(f"?id={each}" for each in parse_qs(url.query).get("id", [])[:1] if each.isdecimal())
        page_url = f"{server}{url.path}{query}"
        return Target("browser", source + query, server, lambda pace: open_feed(page_url, home, settings, pace))
    raise BotError(f"{source} is not a Page or an account that can be read. Give {FORMS}.")


def _graph(page_id: str, settings: Settings) -> Target:
    server = settings.facebook_graph_url
    return Target("graph", f"graph/{page_id}", server, lambda pace: nullcontext(GraphFeed(page_id, settings, pace)))
