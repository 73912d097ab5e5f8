"""However a post ends, no process or temporary folder is left, and the next post works."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest

from bot.destinations.base import Finding, NotSent, Uncertain
from tests.browser.processes import eventually, processes_using

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="processes are found through /proc")

POSTER = """
import os, signal, sys
from pathlib import Path
from bot.destinations import connect
from bot.home import Home
from bot.settings import load_settings

signal.signal(signal.SIGINT, lambda *_: None)
home = Home(Path(sys.argv[1]))
with connect(home, load_settings(home.env, os.environ)) as page:
    page.send("#1 From another process")
"""


def leftovers(home, temp):
    return [*processes_using(temp).values(), *processes_using(home.browser).values(), *temp.iterdir()]


def kill(temp, argument):
    (pid,) = (pid for pid, command in processes_using(temp).items() if argument in command)
    os.kill(pid, signal.SIGKILL)


@pytest.fixture
def poster(home, site, temp):
    """Another process in the middle of a post, which the server has stored and answers once the event is set."""
    arrived, answer = Event(), Event()

    def publish():
        site.store()
        del site.views["/posts"]
        arrived.set()
        answer.wait(60)
        return "", 201

    site.views["/posts"] = publish
    with subprocess.Popen(
        [sys.executable, "-c", POSTER, home.root],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "FACEBOOK_PAGE_URL": site.url},
        start_new_session=True,
    ) as process:
        try:
            assert arrived.wait(120)
            yield process, answer
        finally:
            answer.set()
            process.kill()


def test_kill_9_leaves_nothing_and_the_next_post_works(poster, home, site, temp, connect):
    process, _ = poster
    assert len(leftovers(home, temp)) > 3
    process.kill()
    assert eventually(lambda: not leftovers(home, temp)), leftovers(home, temp)
    with connect() as page:
        assert page.find("#1 From another process") is Finding.FOUND
        page.send("#2 Next")
    assert site.posts == ["#1 From another process", "#2 Next"]


def test_killing_the_keeper_too_leaves_no_process(poster, home, temp):
    process, _ = poster
    kill(temp, "keeper.py")
    process.kill()
    assert eventually(lambda: not processes_using(temp) and not processes_using(home.browser))


def test_ctrl_c_does_not_reach_the_browser(poster, site):
    process, answer = poster
    os.killpg(process.pid, signal.SIGINT)
    answer.set()
    assert process.wait(60) == 0
    assert site.posts == ["#1 From another process"]


def test_the_browser_sees_no_secrets_and_leaves_nothing(home, temp, connect, monkeypatch):
    monkeypatch.setenv("SOME_TOKEN", "marker-secret")
    with connect():
        assert len(processes_using(temp)) > 2
        for pid, command in processes_using(temp).items():
            if "--type=" not in command:  # those come and go
                assert b"marker-secret" not in Path(f"/proc/{pid}/environ").read_bytes()
    assert not list(temp.iterdir())
    assert eventually(lambda: not leftovers(home, temp))
    assert home.browser.stat().st_mode & 0o777 == 0o700


def test_a_driver_that_dies_before_the_click(home, site, temp, connect):
    with connect() as page:
        kill(temp, "--port=0")
        with pytest.raises(NotSent, match="The browser failed"):
            page.send("#1 Hello")
    assert site.posts == []
    assert eventually(lambda: not leftovers(home, temp))


def test_a_driver_that_dies_after_the_click(site, temp, connect):
    site.views["/posts"] = lambda: kill(temp, "--port=0")
    with connect() as page, pytest.raises(Uncertain):
        page.send("#1 Hello")
    assert eventually(lambda: site.posts) == ["#1 Hello"]


def test_the_deadline_kills_a_frozen_browser(home, site, temp, connect, shorten):
    site.serve_script("/static/page.js", "while (true);")
    shorten("posting.ATTEMPT_SECONDS", seconds=3)
    with pytest.raises(NotSent, match=r"ran past its 3 seconds|did not start"), connect():
        pass
    assert eventually(lambda: not leftovers(home, temp))


def test_one_browser_at_a_time(site, connect):
    with connect() as page:
        with pytest.raises(NotSent, match="is in use"), connect():
            pass
        page.send("#1 Hello")
    assert site.posts == ["#1 Hello"]


def test_a_browser_started_by_hand_keeps_its_profile(home, temp, connect):
    home.browser.mkdir()
    (home.browser / "SingletonSocket").symlink_to(temp / "socket")
    browser = socket.create_server(str(temp / "socket"), family=socket.AF_UNIX)
    with browser, pytest.raises(NotSent, match="is in use"), connect():
        pass
    assert (home.browser / "SingletonSocket").is_symlink()


def test_a_lock_left_under_another_host_name_and_a_deep_tmpdir(home, site, connect, monkeypatch):
    deep = home.root / ("deep" * 20)
    deep.mkdir()
    monkeypatch.setenv("TMPDIR", str(deep))
    home.browser.mkdir()
    (home.browser / "SingletonLock").symlink_to("former-name-12345")
    (home.browser / "SingletonSocket").symlink_to(home.root / "gone")
    with connect() as page:
        page.send("#1 Hello")
    assert site.posts == ["#1 Hello"]
