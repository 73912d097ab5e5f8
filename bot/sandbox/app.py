"""The practice Page as a web application. Posts are kept in memory."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from uuid import uuid4

from flask import Flask, Response, abort, jsonify, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bot.sandbox.history import Entry, history_page

PAGE_ID = "100000000000001"
ADMIN_ID = "100000000000002"
COOKIE_SECONDS = 365 * 86400
FEED_LENGTH = 100


@dataclass(frozen=True)
class Post:
    text: str
    id: str = field(default_factory=lambda: uuid4().hex)
    time: str = field(default_factory=lambda: datetime.now(UTC).isoformat())


def create_app(posts: list[Post], page_id: str = PAGE_ID, history: Sequence[Entry] | None = None) -> Flask:
    """What is published is appended to `posts`. `history` replaces the invented posts at /history."""
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=1_000_000)
    app.before_request(_refuse_other_sites)
    app.after_request(_add_safety_headers)
    app.register_blueprint(history_page(history))

    def acting_as_page() -> bool:
        return request.cookies.get("i_user") == page_id

    def latest() -> dict[str, object]:
        return {"total": len(posts), "posts": [asdict(post) for post in posts[-FEED_LENGTH:]]}

    @app.get("/")
    def root() -> ResponseReturnValue:
        return redirect(url_for("page", id=page_id))

    @app.get("/profile.php")
    def page() -> Response:
        if request.args.get("id") != page_id:
            abort(404)
        response = make_response(render_template("page.html", acting_as_page=acting_as_page(), feed=latest()))
        # Every visitor counts as the Page's admin, already logged in.
        return _with_cookies(response, c_user=ADMIN_ID, xs="practice")

    @app.post("/switch")
    def switch() -> Response:
        return _with_cookies(Response(status=204), i_user=page_id)

    @app.post("/posts")
    def publish() -> Response:
        if not acting_as_page():
            abort(403, "Switch to the Page first.")
        body = request.get_json()
        text = body.get("text") if isinstance(body, dict) else None
        if not isinstance(text, str) or not text.strip():
            abort(400, "A post needs some text.")
        posts.append(Post(text))
        return Response(status=201)

    @app.get("/feed.json")
    def feed() -> Response:
        return jsonify(latest())

    @app.get("/posts.json")
    def received() -> Response:
        return jsonify([{"text": post.text} for post in posts])

    return app


def _refuse_other_sites() -> None:
    """Any site open in the operator's browser can send requests to loopback. Following a link here is fine."""
    origin = request.headers.get("Origin")
    foreign = request.headers.get("Sec-Fetch-Site") in {"cross-site", "same-site"}
    follows_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if (origin and origin != f"http://{request.host}") or (foreign and not follows_link):
        abort(403, "The practice Page takes no requests from other sites.")


def _add_safety_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _with_cookies(response: Response, **cookies: str) -> Response:
    for name, value in cookies.items():
        response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response
