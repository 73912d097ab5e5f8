import time
from datetime import datetime
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest

from bot.queue.history import count_by_day, record_failure
from bot.queue.posts import get_post, move
from bot.queue.states import State
from tests.web.serving import words


def send(db, post_id, outcome, reason, at=None):
    sending = move(db, get_post(db, post_id), State.SENDING, "sending", sent_at=at or time.time())
    move(db, sending, outcome, reason)


@pytest.mark.parametrize(
    ("evidence", "link"),
    [
        ("https://social.example/@bot/1", "https://social.example/@bot/1"),
        ("at://did:plc:abc/app.bsky.feed.post/3k", "https://bsky.app/profile/did:plc:abc/post/3k"),
        ("javascript:alert(1)", None),
    ],
)
def test_a_post_has_its_link_and_every_attempt(bot, db, owner, evidence, link):
    bot.fill(2)
    send(db, 1, State.QUEUED, "It answered 503.")
    send(db, 1, State.POSTED, evidence)
    page = owner.get("/history")
    assert f'href="{link}"' in page if link else "View the post" not in page
    assert all(part in words(page) for part in ("2 attempts", "It answered 503.", "1 published"))
    assert "Confession 2" not in page


@pytest.mark.parametrize(("answer", "state"), [("posted", "posted"), ("unposted", "queued")])
def test_an_uncertain_post_is_settled(bot, db, owner, answer, state):
    bot.fill(1)
    send(db, 1, State.UNCERTAIN, "No answer came.")
    assert "Was #1 published?" in owner.get("/history")
    assert "Was #1" not in owner.post(f"/change/{answer}", id=1, back="/history")
    assert bot.states() == [state]


def test_days_are_those_of_the_time_zone(bot, db):
    bot.fill(2)
    midnight = datetime(2027, 3, 15, tzinfo=ZoneInfo("America/New_York"))  # after a day of 23 hours
    send(db, 1, State.POSTED, "", midnight.timestamp() - 1)
    send(db, 2, State.POSTED, "", midnight.timestamp())
    with patch.object(time, "time", lambda: midnight.timestamp() - 23.5 * 3600):
        record_failure(db, "Down")
    days = count_by_day(db, midnight, 3)
    assert [(day.date.day, day.posted, day.failures) for day in days] == [(13, 0, 1), (14, 1, 0), (15, 1, 0)]
