"""Who may use the page. Other users of the machine can reach loopback, and so can any site that the owner visits."""

import hmac
import secrets
import socket
import zlib

from flask import Flask, abort, redirect, request, session
from werkzeug import Response

from bot.home import Home

HOSTS = ["127.0.0.1", "localhost"]  # on any port, since a tunnel may have another
MAX_BODY_BYTES = 1_000_000  # the longest post, percent-encoded
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with no-referrer, our own forms would send no origin either
    "X-Content-Type-Options": "nosniff",
}
SIGNED_OUT = "Open the link that `bot web` printed. Each start makes a new one, and `bot web --link` prints it again."


def guard(app: Flask, home: Home, key: str) -> None:
    """Lets in only a browser that has opened /?key=KEY since this start."""
    app.config.update(
        SECRET_KEY=secrets.token_bytes(32),
        # Cookies are not kept apart by port, and one person may run several bots.
        SESSION_COOKIE_NAME=f"bot-web-{zlib.crc32(socket.gethostname().encode() + bytes(home.root)):x}",
        SESSION_COOKIE_SAMESITE="Lax",
        TRUSTED_HOSTS=HOSTS,
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_BODY_BYTES,
    )

    @app.before_request
    def admit() -> Response | None:
        origin = f"http://{request.host}"  # reading the host refuses one that is not trusted
        if request.endpoint == "static":
            return None
        if request.method == "GET" and _same(request.args.get("key", ""), key):
            session.setdefault("csrf", secrets.token_urlsafe(32))
            return redirect("/", 303)
        if "csrf" not in session:
            abort(403, SIGNED_OUT)
        if request.method not in {"GET", "HEAD"} and not (
            request.headers.get("Origin", origin) == origin and _same(request.form.get("csrf", ""), session["csrf"])
        ):
            abort(403, "This form is out of date, or came from another site. Go back, reload and try again.")
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        if request.endpoint != "static":
            response.headers["Cache-Control"] = "no-store"
        return response


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())
