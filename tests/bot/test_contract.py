"""What every destination promises, the browser included."""

import time
from types import SimpleNamespace

import pytest

from bot.destinations import DESTINATIONS, check, connect, length_rule
from bot.destinations.base import Finding, NotSent
from bot.errors import SettingsError
from bot.sandbox.server import serving

AWKWARD = '#7 a\ttab,  two spaces\n\n<b>&amp;</b> 👩‍👩‍👧 naïve "q" ${x} for @you@far.example\nand a #hashtag'


@pytest.fixture(params=list(DESTINATIONS))
def destination(request, bot, serve, stack):
    if request.param == "file":
        return SimpleNamespace(posts=bot.written, close=bot.home.written.mkdir)
    if request.param == "facebook-browser":
        page = stack.enter_context(serving())
        bot.configure(BOT_DESTINATION=request.param, FACEBOOK_PAGE_URL=page.url)
        return SimpleNamespace(posts=lambda: page.posts, close=lambda: bot.configure(FACEBOOK_PAGE_URL=page.url + "no"))
    service = serve(request.param)
    return SimpleNamespace(posts=lambda: service.posts, close=service.refuse_connections)


def test_a_post_arrives_once_and_unchanged_and_can_then_be_found(bot, destination):
    key = int(time.time() * 1e6)
    assert length_rule(bot.home, bot.settings)(AWKWARD)
    with connect(bot.home, bot.settings) as connection:
        assert connection.rehearse(AWKWARD)
        assert destination.posts() == []
        assert connection.send(AWKWARD, key)
        assert connection.find(AWKWARD, key) is Finding.FOUND
        assert connection.find(AWKWARD[:-4], key + 1) is not Finding.FOUND
    assert destination.posts() == [AWKWARD]


def test_a_destination_that_is_not_there_has_certainly_got_nothing(bot, destination):
    destination.close()
    check(bot.home, bot.settings)
    assert length_rule(bot.home, bot.settings)("Hello")
    with pytest.raises(NotSent), connect(bot.home, bot.settings):
        pass


@pytest.mark.parametrize("name", sorted(DESTINATIONS.keys() - {"file"}))
def test_a_missing_setting_is_named_but_does_not_stop_a_refill(bot, name):
    bot.configure(BOT_DESTINATION=name)
    assert not length_rule(bot.home, bot.settings)("x" * 70_000)
    with pytest.raises(SettingsError, match=r"^[A-Z_]+ is not set"):
        check(bot.home, bot.settings)
