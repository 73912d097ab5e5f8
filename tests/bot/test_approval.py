"""BOT_APPROVAL=on."""

import pytest

from bot.errors import BotError
from bot.queue import review
from tests.bot.simulation import HOUR


def test_only_approved_posts_go_and_the_alert_comes_before_they_run_out(bot, world):
    bot.configure(BOT_APPROVAL="on", BOT_INTERVAL="12h")
    messages = bot.fill(12)
    with bot.database() as db:
        for post_id in range(2, 8):
            review.approve(db, post_id)
    world.run(20 * HOUR)
    assert (bot.written(), world.alerts) == (messages[1:3], [])

    world.run(12 * HOUR)
    assert bot.written() == messages[1:4]
    assert "run out within 2 days" in world.alerts[0][1]

    world.run(80 * HOUR)
    assert (bot.written(), len(world.alerts)) == (messages[1:7], 1)
    with pytest.raises(BotError, match="No queued post is approved"):
        world.post_now()

    with bot.database() as db:
        for post_id in range(8, 13):
            review.approve(db, post_id)
    world.run(HOUR)
    assert bot.written() == messages[1:8]
    assert "recovered" in world.alerts[1][0]


def test_a_post_that_is_moved_to_the_front_goes_next(bot):
    bot.configure(BOT_APPROVAL="on")
    messages = bot.fill(3)
    bot.run("queue", "approve", 1)
    bot.run("queue", "front", 3)
    bot.run("post-now")
    assert bot.written() == messages[2:]
