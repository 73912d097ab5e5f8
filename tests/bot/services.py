"""Stand-ins for the three APIs, written from their documentation. Each keeps what it received, and can misbehave."""

import html
import json
import socket
import struct
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import ThreadingMixIn
from threading import Event, Lock, Thread
from urllib.parse import parse_qsl, urlsplit

import regex

SECRET = "marker-s3cret"


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: dict | None

    @property
    def token(self):
        return self.headers.get("Authorization", "").removeprefix("Bearer ")


@dataclass
class Received:
    text: str
    request: Request
    time: float = field(default_factory=lambda: time.time())

    @property
    def iso_time(self):
        return datetime.fromtimestamp(self.time, UTC).isoformat()


@dataclass
class Fault:
    """What happens to one request to publish."""

    answer: str | tuple  # reset, close, stall, cut, drip, or (status, body, headers)
    stores: bool = False
    then: object = None  # called before answering


class Server(ThreadingMixIn, HTTPServer):
    daemon_threads = True

    def handle_error(self, *_):
        """Clients are killed on purpose."""


class Service:
    def __init__(self):
        self.received, self.faults, self.attempts = [], [], 0
        self.revoked = self.unreadable = self.down = False
        self._lock, self._port, self._server, self._over = Lock(), 0, None, Event()
        self._placeholder = socket.socket()
        self.listen()

    @property
    def url(self):
        return f"http://127.0.0.1:{self._port}"

    @property
    def posts(self):
        return [each.text for each in self.received]

    def listen(self):
        if not self._server:
            self._placeholder.close()
            handler = type("Handler", (Handler,), {"service": self})
            self._server = Server(("127.0.0.1", self._port), handler)
            self._port = self._server.server_port
            Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def refuse_connections(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
            self._placeholder = socket.socket()  # keeps the port from other programs
            self._placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            self._placeholder.bind(("127.0.0.1", self._port))

    def close(self):
        self._over.set()
        self.refuse_connections()
        self._placeholder.close()

    def linger(self, seconds):
        return not self._over.wait(seconds)

    def respond(self, request):
        if self.down:
            return 503, "Down for repairs"
        if answer := self.turn_away(request):
            return answer
        if request.path != self.publish_path:
            return (500, "Cannot read") if self.unreadable and request.path in self.read_paths else self.read(request)
        with self._lock:
            self.attempts += 1
            fault = self.faults.pop(0) if self.faults else None
            answer = self.publish(request) if not fault or fault.stores else None
        if fault and fault.then:
            fault.then()
        return fault.answer if fault and fault.answer else answer

    def page(self, before, limit):
        """(id, post), newest first."""
        end = int(before) - 1 if before else len(self.received)
        return [(str(at + 1), self.received[at]) for at in reversed(range(max(0, end - int(limit)), end))]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, raw = urlsplit(self.path), self.rfile.read(length := int(self.headers.get("Content-Length", 0)))
        if len(raw) < length:
            return
        is_json = "json" in self.headers.get("Content-Type", "")
        body = (json.loads(raw) if is_json else dict(parse_qsl(raw.decode()))) if raw else None
        match self.service.respond(Request(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body)):
            case "reset":
                self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                self.rfile.close()
                self.connection.close()
            case "stall":
                with suppress(OSError):
                    self.rfile.read(1)  # until the client gives up
            case "cut":
                self.wfile.write(b'HTTP/1.0 200 OK\r\nContent-Length: 99\r\n\r\n{"id": "1"}')
            case "drip":
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
                while self.service.linger(0.02):
                    self.wfile.write(b" ")
            case status, document, *headers:
                content = json.dumps(document).encode()
                self.send_response_only(status)
                for name, value in {"Content-Length": len(content), **dict(*headers)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

    def do_POST(self):
        self.do_GET()


class Graph(Service):
    publish_path, read_paths = "/v27.0/42/feed", ("/v27.0/42/published_posts",)
    refusal = (400, {"error": {"code": 100, "message": "Invalid parameter"}})
    too_long = "x" * 63_206
    unlisted = ()

    @property
    def settings(self):
        address = {"BOT_DESTINATION": "facebook-graph", "FACEBOOK_GRAPH_URL": f"{self.url}/v27.0"}
        return address | {"FACEBOOK_PAGE_ID": "42", "FACEBOOK_PAGE_TOKEN": SECRET}

    def throttle(self, seconds):
        usage = json.dumps({"42": [{"estimated_time_to_regain_access": seconds // 60}]})
        return 400, {"error": {"code": 80001, "message": "Too many calls"}}, {"X-Business-Use-Case-Usage": usage}

    def turn_away(self, request):
        if self.revoked or request.token != SECRET:
            return 400, {"error": {"code": 190, "message": f"Malformed access token {request.token}"}}
        return None

    def publish(self, request):
        # The real one also refuses a repeat of its latest post. Leaving that out shows the bot's own duplicates.
        self.received.append(Received(request.body["message"], request))
        return 200, {"id": f"42_{len(self.received)}"}

    def read(self, request):
        if request.path == "/v27.0/me":
            return 200, {"id": "42", "name": "Confessions"}
        posts = self.page(request.query.get("after"), request.query["limit"])
        data = [{"message": each.text, "created_time": each.iso_time} for _, each in posts]
        paging = {"cursors": {"after": posts[-1][0]}, "next": "unused"} if posts and posts[-1][0] != "1" else {}
        return 200, {"data": [each for each in data if each["message"] not in self.unlisted], "paging": paging}


class Mastodon(Service):
    publish_path, read_paths = "/api/v1/statuses", ("/api/v1/accounts/7/statuses",)
    refusal = (422, {"error": "Validation failed"})
    too_long = "x" * 500
    limit, is_bot = 500, False

    def __init__(self):
        self.keys = {}
        super().__init__()

    @property
    def settings(self):
        return {"BOT_DESTINATION": "mastodon", "MASTODON_URL": self.url, "MASTODON_TOKEN": SECRET}

    def throttle(self, seconds):
        reset = datetime.fromtimestamp(time.time() + seconds, UTC).isoformat().replace("+00:00", "Z")
        return 429, {"error": "Too many requests"}, {"X-RateLimit-Reset": reset}

    def turn_away(self, request):
        return (401, {"error": f"Bad token {request.token}"}) if self.revoked or request.token != SECRET else None

    def publish(self, request):
        key = request.headers["Idempotency-Key"]
        if key not in self.keys or time.time() - self.received[self.keys[key] - 1].time > 3600:
            self.received.append(Received(request.body["status"], request))
            self.keys[key] = len(self.received)
        return 200, {"id": str(self.keys[key]), "url": f"{self.url}/@bot/{self.keys[key]}"}

    def read(self, request):
        if request.path == "/api/v1/accounts/verify_credentials":
            return 200, {"id": "7", "acct": "bot", "bot": self.is_bot}
        if request.path == "/api/v2/instance":
            return 200, {"configuration": {"statuses": {"max_characters": self.limit}}}
        posts = self.page(request.query.get("max_id"), request.query["limit"])
        return 200, [{"id": at, "content": as_html(each.text), "created_at": each.iso_time} for at, each in posts]


def as_html(text):
    text = regex.sub(r"@(\w+)@[\w.]*\w", r'<a class="u-url mention">@<span>\1</span></a>', html.escape(text))
    return "<p>" + text.replace("\n\n", "</p><p>").replace("\n", "<br />") + "</p>"


class Bluesky(Service):
    publish_path = "/xrpc/com.atproto.repo.putRecord"
    read_paths = ("/xrpc/com.atproto.repo.getRecord", "/xrpc/com.atproto.repo.listRecords")
    refusal = (400, {"error": "InvalidRequest", "message": "Invalid record"})
    too_long = "x" * 300
    logins = 0

    def __init__(self):
        self.records, self.expiry = {}, {}
        super().__init__()

    @property
    def settings(self):
        address = {"BOT_DESTINATION": "bluesky", "BLUESKY_URL": self.url}
        return address | {"BLUESKY_HANDLE": "bot.test", "BLUESKY_APP_PASSWORD": SECRET}

    def throttle(self, seconds):
        return 429, {"error": "RateLimitExceeded"}, {"Retry-After": seconds}

    def turn_away(self, request):
        if request.path.endswith("createSession"):
            if self.revoked or request.body["password"] != SECRET:
                return 401, {"error": "AuthenticationRequired", "message": f"Wrong: {request.body['password']}"}
            self.logins += 1
        elif self.revoked or self.expiry.get(request.token, 0) < time.time():
            return 400, {"error": "ExpiredToken", "message": f"Expired: {request.token}"}
        elif not request.path.endswith("refreshSession"):
            return None
        access, refresh = (f"{SECRET}-{kind}-{time.monotonic()}" for kind in ("access", "refresh"))
        self.expiry |= {access: time.time() + 7200, refresh: time.time() + 90 * 86400}
        return 200, {"did": "did:plc:bot", "accessJwt": access, "refreshJwt": refresh}

    def publish(self, request):
        key, record = request.body["rkey"], request.body["record"]
        if key not in self.records:
            self.records[key] = record
            self.received.append(Received(record["text"], request))
        if self.records[key] != record:
            return 400, {"error": "InvalidSwap"}
        return 200, {"uri": f"at://did:plc:bot/app.bsky.feed.post/{key}"}

    def read(self, request):
        if request.path.endswith("getSession"):
            return 200, {"did": "did:plc:bot"}
        if request.path.endswith("getRecord"):
            record = self.records.get(request.query["rkey"])
            return (200, {"value": record}) if record else (400, {"error": "RecordNotFound"})
        posts = self.page(request.query.get("cursor"), request.query["limit"])
        records = [{"value": each.request.body["record"]} for _, each in posts]
        return 200, {"records": records} | ({"cursor": posts[-1][0]} if posts else {})


SERVICES = {"facebook-graph": Graph, "mastodon": Mastodon, "bluesky": Bluesky}
