"""When posts go out, on a simulated clock that starts on a Monday at 00:00 UTC."""

import json
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from bot.errors import SettingsError
from bot.files import read_records
from bot.queue.schedule import set_schedule
from bot.timetable import Timetable
from tests.bot.services import Fault
from tests.bot.simulation import HOUR, START

DAY = 24 * HOUR


def times(bot):
    return [datetime.fromisoformat(record["time"]) for record in read_records(bot.home.written)]


def local(bot, layout):
    return [at.astimezone(bot.settings.timezone).strftime(layout) for at in times(bot)]


def gap_minutes(bot):
    return [(later - earlier) / timedelta(minutes=1) for earlier, later in pairwise(times(bot))]


def test_a_month_with_jitter_and_restarts_neither_drifts_nor_bunches(bot, world):
    bot.configure(BOT_INTERVAL="3h", BOT_JITTER="30m")
    bot.fill(300)
    for _ in range(30):
        world.run(DAY)
        world.restart()
    delays = [at.timestamp() - START - slot * 3 * HOUR for slot, at in enumerate(times(bot))]
    assert len(delays) == 240
    assert 0 <= min(delays) < 300 < 1500 < max(delays) <= 1801


def test_quiet_hours_and_weekdays_follow_the_time_zone(bot, world):
    bot.configure(BOT_INTERVAL="4h", BOT_TIMEZONE="Asia/Tokyo")
    bot.configure(BOT_QUIET_HOURS="18:00-9:30", BOT_WEEKDAYS="fri-sat,mon")
    bot.fill(30)
    world.run(7 * DAY)
    assert local(bot, "%a %H:%M") == [f"{day} {hour:02}:30" for day in ("Mon", "Fri", "Sat") for hour in (9, 13, 17)]
    assert round(timedelta(weeks=1) / Timetable.of(bot.settings).mean_gap) == 9
    assert world.alerts == []


def test_cron_counts_weekdays_from_sunday_and_waits_for_its_first_time(bot, world):
    bot.configure(BOT_CRON="0,10 9 * * 0,2", BOT_TIMEZONE="America/New_York")
    bot.fill(9)
    world.run(7 * DAY)
    assert local(bot, "%a %H:%M") == ["Tue 09:00", "Tue 09:10", "Sun 09:00", "Sun 09:10"]


@pytest.mark.parametrize("night", ["2027-03-13T20:00", "2027-11-06T20:00"])
@pytest.mark.parametrize(
    ("given", "gaps"),
    [
        ({}, {60}),
        ({"BOT_CRON": "0 * * * *"}, {60}),
        ({"BOT_CRON": "30 1 * * *"}, {23 * 60, 24 * 60, 25 * 60}),
        ({"BOT_CRON": "30 2 * * *"}, {23.5 * 60, 24 * 60}),
        ({"BOT_QUIET_HOURS": "01:30-02:30"}, {60, 90, 120}),
    ],
)
def test_both_nights_when_clocks_change(bot, world, night, given, gaps):
    world.now = datetime.fromisoformat(night).replace(tzinfo=UTC).timestamp()
    world.restart()
    bot.configure(BOT_TIMEZONE="America/New_York", **given)
    bot.fill(99)
    world.run(2 * DAY)
    assert gap_minutes(bot)
    assert set(gap_minutes(bot)) <= gaps


@pytest.mark.parametrize("jumps", [[5 * HOUR], [-HOUR], [365 * DAY, -365 * DAY]], ids=str)
def test_a_clock_jump_changes_no_gap(bot, mastodon, world, jumps):
    bot.fill(20)
    elapsed, publish = [], mastodon.publish
    mastodon.publish = lambda request: elapsed.append(world.elapsed) or publish(request)
    world.run(HOUR + 60)
    for jump in jumps:
        world.now += jump
        world.run(2 * HOUR)
    assert elapsed == [slot * HOUR for slot in range(2 + 2 * len(jumps))]
    assert world.alerts == []


def test_a_clock_corrected_while_the_daemon_was_down(bot, world):
    bot.fill(9)
    world.now += 365 * DAY
    world.post_now()
    world.now -= 365 * DAY
    world.restart()
    world.run(1.5 * HOUR)
    assert len(bot.written()) == 2


@pytest.mark.parametrize(("given", "gaps"), [({}, [55, 60]), ({"BOT_CRON": "0 * * * *"}, [65])])
def test_post_now_moves_the_next_slot(bot, world, given, gaps):
    bot.configure(**given)
    bot.fill(9)
    world.run(55 * 60)
    world.post_now()
    world.run(70 * 60)
    assert gap_minutes(bot) == gaps


def test_a_new_interval_needs_no_restart_and_a_broken_one_is_reported(bot, world):
    bot.fill(9)
    world.run(600)
    bot.configure(BOT_INTERVAL="soon")
    world.run(60)
    assert "BOT_INTERVAL" in world.alerts[0][1]
    bot.configure(BOT_INTERVAL="20m")
    world.run(HOUR / 2)
    assert (gap_minutes(bot), len(world.alerts)) == ([20, 20], 2)


def test_a_pause_is_no_problem_even_in_the_middle_of_a_post(bot, mastodon, world):
    def pause():
        with bot.database() as db:
            set_schedule(db, paused=True)

    messages = bot.fill(9)
    mastodon.faults.append(Fault(None, stores=True, then=pause))
    world.run(DAY)
    assert (mastodon.posts, world.alerts) == (messages[:1], [])


def test_a_cron_that_is_always_quiet(bot):
    bot.configure(BOT_CRON="0 3 * * *", BOT_QUIET_HOURS="23-7")
    with pytest.raises(SettingsError, match="names no time"):
        Timetable.of(bot.settings).slot_after(START)


def test_the_preview_is_what_then_happens(bot, world):
    bot.configure(BOT_JITTER="10m", BOT_QUIET_HOURS="3-20")
    bot.fill(30)
    world.run(60)
    rows = json.loads(bot.run("preview", "--json", prelude=f"import time; time.time = lambda: {world.now}"))
    world.run(DAY)
    assert len(rows) >= 6
    assert [row["message"] for row in rows] == bot.written()[1:]
    assert [row["time"] for row in rows] == [at.isoformat(timespec="seconds") for at in times(bot)[1:]]


def test_pause_and_resume(bot):
    messages = bot.fill(3)
    bot.run("pause")
    bot.run("post-now", "--if-due")
    status = bot.status()
    assert (status["paused"], status["next_due"], bot.written()) == (True, None, [])
    bot.run("resume")
    for _ in range(2):
        bot.run("post-now", "--if-due")
    assert bot.written() == messages[:1]
