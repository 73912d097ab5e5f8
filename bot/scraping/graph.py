"""One's own Page through the Graph API: https://developers.facebook.com/docs/graph-api/reference/page/feed"""

import json
from contextlib import suppress
from typing import Any

from bot.destinations.api import Api
from bot.destinations.base import required
from bot.destinations.graph import THROTTLED, THROTTLED_SECONDS
from bot.http import Reply
from bot.scraping.client import UNNAMED_WAIT_SECONDS, Client, cursor_in, entries_of
from bot.scraping.feed import Batch, Cursor, Pace
from bot.settings import Settings

FIELDS = "id,message,created_time,is_published,is_hidden,parent_id,privacy"
MOST_POSTS = 100
NEARLY_USED_PERCENT = 90
ADVICE = "FACEBOOK_PAGE_TOKEN must be this Page's, with pages_read_engagement and pages_read_user_content."


class GraphFeed:
    def __init__(self, page_id: str, settings: Settings, pace: Pace) -> None:
        token = required(settings.facebook_page_token, "FACEBOOK_PAGE_TOKEN", "a Page access token")
        self._client = Client(Api(settings.facebook_graph_url, ADVICE, token), pace, _asked_wait, _is_final)
        self._path, self._limit = f"/{page_id}/published_posts", MOST_POSTS

    def read(self, cursor: Cursor) -> Batch:
        reply = self._client.get(self._path, {"fields": FIELDS, "limit": str(self._limit), **cursor})
        match reply.status, reply.json():
            case 200, {"data": list(posts), "paging": {"next": str(), "cursors": {"after": str(after)}}}:
                return Batch(entries_of(posts, "id"), {"after": after})
            case 200, {"data": list(posts), "paging": {"next": str(link)}}:
                return Batch(entries_of(posts, "id"), cursor_in(link, {"after", "until", "offset", "__paging_token"}))
            case 200, {"data": list(posts)}:
                return Batch(entries_of(posts, "id"), None)
        if _asks_for_less(reply) and self._limit > 1:
            self._limit //= 2
            return self.read(cursor)
        raise self._client.failure(reply)


def _error(reply: Reply) -> tuple[int, str]:
    match reply.json():
        case {"error": {"code": int(code)} as error}:
            return code, str(error.get("message"))
    return 0, ""


def _asks_for_less(reply: Reply) -> bool:
    code, message = _error(reply)
    return code == 1 and "reduce the amount of data" in message


def _is_final(reply: Reply) -> bool:
    """Codes 1 and 2 are passing faults, and come with any status."""
    return _asks_for_less(reply) or (reply.status < 500 and _error(reply)[0] not in {1, 2})


def _asked_wait(reply: Reply) -> float | None:
    usage = _usage(reply)
    seconds = 60 * usage.get("estimated_time_to_regain_access", 0)
    if reply.status != 200:
        is_throttled = reply.status == 429 or _error(reply)[0] in THROTTLED
        return seconds or reply.retry_after_seconds() or THROTTLED_SECONDS if is_throttled else None
    used = max(usage.get(name, 0) for name in ("call_count", "total_cputime", "total_time"))
    return seconds or UNNAMED_WAIT_SECONDS if used >= NEARLY_USED_PERCENT else None


def _usage(reply: Reply) -> dict[str, float]:
    """The highest of each figure in the two usage headers, either of which may be missing."""
    uses: list[Any] = []
    with suppress(ValueError):
        uses.append(json.loads(reply.headers.get("X-App-Usage", "")))
    with suppress(ValueError, TypeError, AttributeError):
        uses += [
            use for each in json.loads(reply.headers.get("X-Business-Use-Case-Usage", "")).values() for use in each
        ]
    figures = [
        pair for use in uses if isinstance(use, dict) for pair in use.items() if isinstance(pair[1], int | float)
    ]
    return dict(sorted(figures))
