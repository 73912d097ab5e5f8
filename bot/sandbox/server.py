"""Serves the practice Page on loopback, from a background thread."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, Thread
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

from bot.errors import BotError
from bot.sandbox.app import PAGE_ID, Post, create_app

HOST = "127.0.0.1"
THREADS = 12
"""Enough for two browsers, which open six connections each. Waitress logs a warning whenever a request has to wait."""


@dataclass(frozen=True)
class Sandbox:
    url: str
    received: list[Post]

    @property
    def posts(self) -> list[str]:
        """The texts received so far, oldest first."""
        return [post.text for post in self.received]


@contextmanager
def serving(port: int = 0, page_id: str | None = None) -> Iterator[Sandbox]:
    """Port 0 picks a free one. With the bot's FACEBOOK_PAGE_ID as `page_id`, that setting can stay while practising."""
    received: list[Post] = []
    with serving_app(create_app(received, page_id or PAGE_ID), port) as url:
        yield Sandbox(url, received)


@contextmanager
def serving_app(app: WSGIApplication, port: int = 0) -> Iterator[str]:
    """Yields the root URL."""
    with _listen(port) as listener:
        channels: dict[int, Any] = {}
        server: Any = create_server(app, map=channels, sockets=[listener], threads=THREADS)
        stopping = Event()

        def serve() -> None:
            # Waitress's own loop can only be ended by an exception in its thread.
            while not stopping.is_set():
                wasyncore.loop(timeout=1, use_poll=True, map=channels, count=1)

        thread = Thread(target=serve, name="sandbox", daemon=True)
        thread.start()
        try:
            yield f"http://{HOST}:{listener.getsockname()[1]}/"
        finally:
            stopping.set()
            server.pull_trigger()
            thread.join()
            server.task_dispatcher.shutdown()
            wasyncore.close_all(channels)


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise BotError(f"{port} is not a port. Choose one from 1024 to 65535.")
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BotError(f"Port {port} is in use, perhaps by another sandbox. Stop it or choose another.") from None
        raise BotError(f"Cannot listen on port {port}: {error.strerror}. Choose another port.") from None
