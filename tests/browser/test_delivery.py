"""The queue and the browser together."""

import socket
from contextlib import closing

import pytest
from flask import redirect, request

from bot.delivery.choosing import Rules
from bot.delivery.sending import post_next
from bot.destinations.base import NeedsPerson, Suspect, Uncertain
from bot.queue.posts import STRIKES_PER_TURN
from bot.queue.schedule import read_schedule
from tests.bot.running import Operator


@pytest.fixture
def bot(home, site):
    with closing(Operator(home.root)) as bot:
        bot.configure(BOT_DESTINATION="facebook-browser", FACEBOOK_PAGE_URL=site.url)
        yield bot


def post(bot, **options):
    return post_next(Rules(bot.home, bot.settings, lambda _: None), **options)


def is_halted(bot):
    with bot.database() as db:
        return read_schedule(db).halted


def test_a_post_that_the_editor_always_alters_gives_way(bot, site, shorten, monkeypatch):
    monkeypatch.setattr("bot.delivery.choosing.TURNS", 1)
    messages = bot.fill(2, "I feed a duck")
    site.vary("autocorrect")
    shorten("composer.READ_BACK_SECONDS")
    for _ in range(STRIKES_PER_TURN):
        with pytest.raises(Suspect):
            post(bot)
    assert set(bot.states()) == {"queued"}
    shorten("composer.READ_BACK_SECONDS", seconds=20)
    post(bot)
    assert (site.posts, bot.states()) == (messages[1:2], ["held", "posted", "queued"])


def test_a_checkpoint_halts_and_uses_no_post(bot, site):
    bot.fill(1)
    site.views["/profile.php"] = lambda: redirect("/checkpoint/1/")
    with pytest.raises(NeedsPerson):
        post(bot)
    assert (is_halted(bot), post(bot, only_if_due=True), bot.states()) == (True, None, ["queued"])


def test_a_block_after_the_click_halts_too(bot, site):
    bot.fill(2)
    site.vary("on-click", button="post", html='<div role="dialog">You’re Temporarily Blocked</div>')
    with pytest.raises(Uncertain):
        post(bot)
    assert (is_halted(bot), bot.states()) == (True, ["uncertain", "queued"])


def test_a_post_that_chromium_sends_again_by_itself_is_reported(bot, site):
    def store_and_hang_up():
        site.store()
        del site.views["/posts"]
        request.environ["waitress.client_disconnected"].__self__.socket.shutdown(socket.SHUT_RDWR)
        return ""

    messages = bot.fill(1)
    site.views["/posts"] = store_and_hang_up
    evidence = post(bot).reason
    assert site.posts == messages * 2
    assert "twice" in evidence
