"""`bot login` in a real window, on a virtual display."""

import shutil
import subprocess
from threading import Event

import pytest
from flask import redirect, request

from bot.destinations.base import NeedsPerson, NotSent
from bot.destinations.facebook.login import login
from bot.errors import SettingsError
from bot.sandbox.app import PAGE_ID


@pytest.fixture
def display(monkeypatch):
    if not shutil.which("Xvfb"):
        pytest.fail("These tests need Xvfb. On Debian: sudo apt install xvfb", pytrace=False)
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield
        server.terminate()


@pytest.fixture
def needs_login(site):
    site.views["/profile.php"] = lambda: None if "signed_in" in request.cookies else redirect("/login")
    site.views["/login"] = lambda: '<body><form id="login_form"><input name="pass"></form></body>'


def test_a_login_by_hand_lasts_for_later_posts(display, needs_login, home, site, settings, connect):
    typing, signed_in, agents = Event(), Event(), []

    def sign_in():
        agents.append(request.user_agent.string)
        typing.wait(60)
        return "", 204, {"Set-Cookie": "signed_in=1; Max-Age=3600"}

    def person():
        with pytest.raises(NotSent, match="is in use"), connect():
            pass
        typing.set()
        assert signed_in.wait(60)

    site.add_html('<script src="/person.js"></script>')
    site.serve_script("/person.js", 'if (window.login_form) fetch("/sign-in").then(() => fetch("/signed-in"));')
    site.views["/sign-in"] = sign_in
    site.views["/signed-in"] = lambda: signed_in.set() or ""

    assert login(home, settings(), person) == f"Logged in, and acting as the Page ({PAGE_ID})."
    assert "Headless" not in agents[0]
    with connect() as page:
        page.send("#1 Hello")
    assert site.posts == ["#1 Hello"]


def test_pressing_enter_without_logging_in(display, needs_login, home, settings):
    with pytest.raises(NeedsPerson, match="logged out"):
        login(home, settings(), lambda: None)


def test_no_display(home, settings, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    with pytest.raises(SettingsError, match="ssh -X"):
        login(home, settings(), pytest.fail)
