"""An account's posts through com.atproto.repo.listRecords, which needs no login."""

from bot.destinations.api import Api
from bot.scraping.client import Client, entries_of
from bot.scraping.feed import Batch, Cursor, Pace

ADVICE = "Check the handle. If Bluesky does not host the account, put its server in BLUESKY_URL."


class BlueskyFeed:
    def __init__(self, server: str, handle: str, pace: Pace) -> None:
        self._client = Client(Api(server, ADVICE), pace)
        self._query = {"repo": handle, "collection": "app.bsky.feed.post", "limit": "100"}

    def read(self, cursor: Cursor) -> Batch:
        reply = self._client.get("/xrpc/com.atproto.repo.listRecords", self._query | cursor)
        match reply.status, reply.json():
            case 200, {"records": list(records), **rest}:
                return Batch(
                    entries_of(records, "uri"), {"cursor": str(rest["cursor"])} if rest.get("cursor") else None
                )
        raise self._client.failure(reply)
