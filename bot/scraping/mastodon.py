"""An account's public posts: https://docs.joinmastodon.org/methods/accounts/#statuses"""

from urllib.parse import quote

from requests.utils import parse_header_links

from bot.destinations.api import Api
from bot.scraping.client import Client, cursor_in, entries_of
from bot.scraping.feed import Batch, Cursor, Pace
from bot.settings import Settings

QUERY = {"limit": "40", "exclude_replies": "true", "exclude_reblogs": "true"}
ADVICE = "Check the address. A server that shows posts to members only needs MASTODON_URL and MASTODON_TOKEN."


class MastodonFeed:
    def __init__(self, server: str, name: str, settings: Settings, pace: Pace) -> None:
        token = settings.mastodon_token if server == settings.mastodon_url else None
        self._client = Client(Api(server, ADVICE, token), pace)
        reply = self._client.get("/api/v1/accounts/lookup", {"acct": name})
        match reply.status, reply.json():
            case 200, {"id": str(account_id)}:
                self._path = f"/api/v1/accounts/{quote(account_id, safe='')}/statuses"
            case _:
                raise self._client.failure(reply)

    def read(self, cursor: Cursor) -> Batch:
        reply = self._client.get(self._path, QUERY | cursor)
        if reply.status != 200 or not isinstance(statuses := reply.json(), list):
            raise self._client.failure(reply)
        links = {link.get("rel"): link["url"] for link in parse_header_links(reply.headers.get("Link", ""))}
        return Batch(entries_of(statuses, "id"), cursor_in(links["next"], {"max_id"}) if "next" in links else None)
