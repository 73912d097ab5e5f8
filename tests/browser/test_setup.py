"""The override file, and what a machine may lack."""

import re
import shutil
from pathlib import Path

import pytest

from bot.destinations.base import NotSent
from bot.destinations.facebook.browser import _options
from bot.destinations.facebook.markup import load_markup
from bot.destinations.facebook.programs import Programs
from bot.errors import SettingsError


def program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


def test_labels_and_selectors_can_be_overridden(home, site, connect):
    site.replace("What's on your mind?", "Quoi de neuf, l’ami ?")
    site.replace('aria-label="Post"', 'aria-label="Publier &quot;ça&quot;]"')
    site.replace("data-lexical-editor", "data-editor")
    (home.root / "facebook.toml").write_text(
        """
        [labels]
        open_composer = ["quoi de neuf, l'*"]
        post = ['Publier "ça"]']
        [selectors]
        editor = "[data-editor]"
        """
    )
    with connect() as page:
        page.send("#1 Bonjour")
    assert site.posts == ["#1 Bonjour"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"[labels", "not valid TOML"),
        (b"\xff\xfe", "not valid TOML"),
        (b"[label]", r"\[label\] is unknown"),
        (b"labels = 1", "must be a heading"),
        (b"[labels]\npots = []", r"labels\.pots is unknown"),
        (b"[labels]\npost = 'Post'", "must be a list"),
        (b"[labels]\npost = ['*']", "none of them blank"),
        (b"[stop_phrases]\nblocked = [1]", "must be a list"),
        (b"[selectors]\neditor = ['div']", "must be a CSS selector"),
        (b"[selectors]\neditor = '[role=textbox'", r"selectors\.editor is not a valid CSS selector"),
    ],
)
def test_a_bad_override_file(home, connect, content, complaint):
    (home.root / "facebook.toml").write_bytes(content)
    with pytest.raises(SettingsError, match=complaint), connect():
        pass


def test_the_manual_lists_every_entry(home):
    manual = (Path(__file__).parents[2] / "docs" / "facebook.md").read_text()
    listed = set(re.findall(r"`((?:selectors|labels|stop_\w+)\.\w+)`", manual))
    assert listed == {f"{section}.{key}" for section, entries in load_markup(home).items() for key in entries}


def test_no_page_address(connect):
    with pytest.raises(SettingsError, match="FACEBOOK_PAGE_URL is not set"), connect(FACEBOOK_PAGE_URL=""):
        pass


@pytest.mark.parametrize("setting", ["BOT_CHROMIUM", "BOT_CHROMEDRIVER"])
def test_a_wrong_path(connect, tmp_path, setting):
    with pytest.raises(SettingsError, match=f"{setting} is not the path"), connect(**{setting: str(tmp_path / "no")}):
        pass


def test_no_driver_on_the_path(connect, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    program(tmp_path / "chromium", "exit 1")
    with pytest.raises(SettingsError, match=r"chromedriver was not found.*apt install"), connect():
        pass


def test_ubuntus_snap(connect, tmp_path):
    wrapper = program(tmp_path / "chromium-browser", 'exec /snap/bin/chromium "$@"')
    with pytest.raises(SettingsError, match="Ubuntu's snap"), connect(BOT_CHROMIUM=wrapper):
        pass


@pytest.mark.parametrize("setting", ["BOT_CHROMIUM", "BOT_CHROMEDRIVER"])
def test_a_program_that_cannot_start_is_quoted(connect, tmp_path, setting):
    broken = program(tmp_path / "broken", "echo 'error while loading shared libraries: libnss3.so' >&2; exit 127")
    with pytest.raises(NotSent, match=r"did not start: error while loading.*libnss3"), connect(**{setting: broken}):
        pass


def test_a_driver_whose_port_is_taken_is_started_again(connect, tmp_path):
    marker = tmp_path / "tried"
    clash = f"touch {marker}; echo 'IPv4 port not available. Exiting...'; exit 1"
    driver = program(
        tmp_path / "driver", f'[ -e {marker} ] || {{ {clash}; }}; exec {shutil.which("chromedriver")} "$@"'
    )
    with connect(BOT_CHROMEDRIVER=driver) as page:
        assert "found in the Page's feed" in page.send("Second time lucky.")
    assert marker.exists()


def test_a_machine_without_user_namespaces(connect, tmp_path):
    broken = program(tmp_path / "broken", "echo '[1:1:FATAL:zygote.cc:1] No usable sandbox!' >&2; exit 1")
    with pytest.raises(SettingsError, match="chromium-sandbox"), connect(BOT_CHROMIUM=broken):
        pass


@pytest.mark.parametrize("user", [0, 1000])
def test_only_root_goes_without_chromiums_sandbox(monkeypatch, user):
    monkeypatch.setattr("os.geteuid", lambda: user)
    flags = _options(Programs(Path("chromium"), Path("chromedriver")), Path("profile"), visible=False).arguments
    assert ("--no-sandbox" in flags) == (user == 0)
