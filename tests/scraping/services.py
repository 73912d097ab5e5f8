"""Stand-ins for the read endpoints of the Graph API, Mastodon and Bluesky, over one list of posts."""

from html import escape

from flask import Flask, request

from tests.importing.running import SECRET

TIME = "2026-01-01T00:00:00Z"
HIDDEN = "hidden"  # stands for an item that must not be imported


class Services:
    token = f"token-{SECRET}"

    def __init__(self):
        self.url = ""
        self.posts = []  # the oldest first
        self.requests = []
        self.answers = {}  # by the number of the request for a page, from 1
        self.app = Flask(__name__)
        self.app.get("/v27.0/42/published_posts")(self._graph)
        self.app.get("/api/v1/accounts/lookup")(self._lookup)
        self.app.get("/api/v1/accounts/7/statuses")(self._mastodon)
        self.app.get("/xrpc/com.atproto.repo.listRecords")(self._bluesky)
        self.app.before_request(self._intercept)

    def address(self, service):
        return {"graph": "graph", "mastodon": f"{self.url}@page", "bluesky": f"{self.url}profile/page.test"}[service]

    def add(self, count):
        self.posts += [f"#{n} Post {n} & more" for n in range(len(self.posts), len(self.posts) + count)]

    def _intercept(self):
        if "lookup" in request.path:
            return None
        self.requests.append({**request.args, "auth": request.headers.get("Authorization")})
        return self.answers.get(len(self.requests))

    def _page(self, cursor_name, most):
        assert int(request.args["limit"]) <= most
        end = int(request.args.get(cursor_name, len(self.posts)))
        start = max(0, end - int(request.args["limit"]))
        return [(n, self.posts[n]) for n in reversed(range(start, end))], start

    def _graph(self):
        if request.headers.get("Authorization") != f"Bearer {self.token}":
            return {"error": {"code": 190, "message": f"Bad token {request.headers.get('Authorization')}"}}, 400
        page, start = self._page("after", 100)
        posts = [{"id": f"42_{n}", "created_time": TIME, "message": text, "is_published": True} for n, text in page]
        posts = [
            post | {"message": SECRET, "is_published": False} if post["message"] == HIDDEN else post for post in posts
        ]
        paging = {"cursors": {"after": str(start)}} | (
            {"next": f"{self.url}?access_token={self.token}"} if start else {}
        )
        return {"data": posts, "paging": paging}

    def _lookup(self):
        return {"id": "7"} if request.args["acct"] == "page" else ({"error": "Record not found"}, 404)

    def _mastodon(self):
        page, start = self._page("max_id", 40)
        statuses = [
            {"id": str(n), "created_at": TIME, "account": {}, "reblog": None}
            | (
                {"content": SECRET, "visibility": "direct"}
                if text == HIDDEN
                else {"content": f"<p>{escape(text)}</p>", "visibility": "public"}
            )
            for n, text in page
        ]
        return statuses, {
            "Link": f'<{self.url}x?min_id=1>; rel="prev", <{self.url}x?max_id={start}>; rel="next"'
        } if page else {}

    def _bluesky(self):
        page, start = self._page("cursor", 100)
        records = [
            {
                "uri": f"at://page/{n}",
                "value": {"$type": "app.bsky.feed.post", "createdAt": TIME}
                | ({"text": SECRET, "reply": {"root": {}}} if text == HIDDEN else {"text": text}),
            }
            for n, text in page
        ]
        return {"records": records} | ({"cursor": str(start)} if page else {})
