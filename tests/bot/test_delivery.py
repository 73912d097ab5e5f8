"""The daemon's logic against misbehaving servers, on a simulated clock."""

from contextlib import closing
from itertools import pairwise

import pytest

from bot.delivery.choosing import Rules
from bot.delivery.sending import UNCERTAIN_IN_A_ROW, post_next, rehearse_next
from bot.destinations.base import NotSent
from bot.queue import review
from bot.queue.schedule import change_schedule
from tests.bot.services import Fault, Mastodon
from tests.bot.simulation import HOUR, START

ERROR = (500, "Error")


def minutes(service):
    return [round((each.time - START) / 60) for each in service.received]


def news(world):
    return [title.partition(") ")[2] for title, _ in world.alerts]


def test_a_post_that_arrived_unanswered_is_found_at_once(bot, service, world):
    messages = bot.fill(2)
    service.faults.append(Fault("reset", stores=True))
    assert world.post_now().reason == "found on reading back"
    assert (service.posts, service.attempts) == (messages[:1], 1)


def test_a_post_that_did_not_arrive_is_sent_again_within_its_slot(bot, service, world):
    messages = bot.fill(3)
    service.faults.append(Fault(ERROR))
    world.run(1.5 * HOUR)
    assert service.posts == messages[:2]
    assert 1 <= minutes(service)[0] <= 10
    assert (minutes(service)[1], world.alerts) == (60, [])


@pytest.mark.parametrize("stores", [False, True])
@pytest.mark.parametrize("name", ["mastodon", "bluesky"])
def test_the_key_settles_what_cannot_be_read_back(bot, serve, world, name, stores):
    service, messages = serve(name), bot.fill(2)
    service.unreadable = True
    service.faults += [Fault(ERROR, stores), Fault(ERROR)]
    world.run(HOUR / 2)
    assert (service.posts, bot.states()) == (messages[:1], ["posted", "queued"])


def test_an_expired_key_is_not_relied_on(bot, mastodon, world):
    messages = bot.fill(3)
    mastodon.unreadable = True
    mastodon.faults.append(Fault(ERROR, stores=True, then=lambda: setattr(mastodon, "down", True)))
    world.run(1.5 * HOUR)
    mastodon.down = False
    world.run(HOUR / 2)
    assert (mastodon.posts, bot.states()) == (messages[:2], ["uncertain", "posted", "queued"])


def test_when_nothing_can_tell_a_person_is_asked_once_and_later_posts_go_on(bot, graph, world):
    messages = bot.fill(9)
    graph.unreadable = True
    graph.faults.append(Fault(ERROR))
    world.run(3 * HOUR)
    assert graph.posts == messages[1:3]
    assert "bot queue resolve 1 --posted" in world.alerts[0][1]
    with bot.database() as db:
        review.resolve(db, 1, posted=False)
    world.restart()
    world.run(HOUR)
    assert graph.posts == [*messages[1:3], messages[0]]
    assert news(world) == ["needs you", "has recovered"]


def test_absence_from_a_list_with_gaps_proves_nothing(bot, graph, world):
    messages = graph.unlisted = bot.fill(9)
    world.run(HOUR)
    graph.faults.append(Fault(ERROR, stores=True))
    world.run(2 * HOUR)
    assert (graph.posts, bot.states()[1]) == (messages[:3], "uncertain")


def test_absence_proves_nothing_once_facebook_would_take_a_repeat(bot, graph, world):
    messages = bot.fill(9)
    graph.unlisted = messages[:1]
    graph.faults.append(Fault(ERROR, stores=True))
    bot.configure(BOT_INTERVAL="2m")
    world.run(11 * 60)
    assert (graph.posts, bot.states()[0]) == (messages[:6], "uncertain")


def test_a_post_is_looked_for_only_where_it_was_sent(bot, graph, world):
    messages = bot.fill(3)
    graph.faults.append(Fault(ERROR))
    world.run(1)
    bot.configure(BOT_DESTINATION="file")
    world.run(1.5 * HOUR)
    assert (bot.written(), bot.states()[0]) == (messages[1:2], "uncertain")


def test_blind_failures_do_not_use_up_the_queue(bot, graph, world):
    messages = bot.fill(30)
    graph.unreadable = True
    graph.faults += [Fault(ERROR)] * UNCERTAIN_IN_A_ROW
    world.run(24 * HOUR)
    assert bot.states().count("uncertain") == graph.attempts == UNCERTAIN_IN_A_ROW
    graph.unreadable = False
    world.run(5 * HOUR)
    assert graph.posts[:5] == messages[:5]


@pytest.mark.parametrize("trouble", ["refused", "down", "revoked", "only publishing fails"])
def test_a_day_of_trouble_uses_no_posts_and_ends_without_a_flood(bot, service, world, trouble):
    messages = bot.fill(40)
    if trouble == "refused":
        service.refuse_connections()
    service.down, service.revoked = trouble == "down", trouble == "revoked"
    service.faults += [Fault(ERROR)] * (999 if trouble == "only publishing fails" else 0)
    world.run(24 * HOUR)
    assert (service.posts, news(world)) == ([], ["needs you"])
    service.listen()
    service.down = service.revoked = False
    service.faults.clear()
    world.run(4 * HOUR)
    assert len(service.posts) == 4
    assert minutes(service)[0] <= 24 * 60 + 25
    assert min(later - earlier for earlier, later in pairwise(minutes(service))) >= 45
    assert service.posts[1:] == [message for message in messages if message != service.posts[0]][:3]
    assert set(bot.states()) == {"posted", "queued"}
    assert news(world) == ["needs you", "has recovered"]


def test_retries_back_off(bot, mastodon, world):
    bot.fill(2)
    mastodon.faults += [Fault((429, ""))] * 4
    world.run(HOUR)
    assert minutes(mastodon) == [1 + 2 + 4 + 8]


@pytest.mark.parametrize(("asked", "waited"), [(3 * HOUR, 3 * HOUR), (10**9, 24 * HOUR)])
def test_retry_after_is_obeyed_for_up_to_a_day(bot, service, world, asked, waited):
    messages = bot.fill(3)
    service.faults.append(Fault(service.throttle(asked)))
    world.run(waited + 60)
    assert (service.posts, minutes(service)) == (messages[:1], [waited // 60])


def test_a_token_can_be_mended_without_a_restart(bot, mastodon, world):
    messages = bot.fill(3)
    bot.configure(MASTODON_TOKEN="old")
    world.run(60)
    assert "MASTODON_TOKEN" in world.alerts[0][1]
    bot.configure(**mastodon.settings)
    world.run(120)
    assert mastodon.posts == messages[:1]


def test_a_block_halts_every_attempt_until_a_person_resumes(bot, graph, world):
    messages = bot.fill(3)
    graph.faults.append(Fault((400, {"error": {"code": 368, "message": "Blocked"}})))
    world.run(24 * HOUR)
    assert (graph.attempts, news(world)) == (1, ["needs you"])
    with bot.database() as db:
        change_schedule(db, lambda schedule: schedule.after_resuming(world.ticker.timetable, world.now))
    world.run(60)
    assert graph.posts == messages[:1]


def test_the_next_post_takes_the_slot_of_one_that_is_refused_or_too_long(bot, service, world):
    messages = bot.fill(3, service.too_long)
    service.faults.append(Fault(service.refusal))
    world.run(60)
    assert (service.posts, bot.states()) == (messages[2:3], ["held", "failed", "posted", "queued"])


def test_a_service_that_refuses_everything_gets_only_three(bot, mastodon, world):
    bot.fill(9)
    mastodon.faults += [Fault(mastodon.refusal)] * 9
    world.run(9 * HOUR)
    assert (bot.states().count("failed"), news(world)) == (3, ["needs you"])


def test_a_template_that_nothing_fits_sets_nothing_aside(bot, mastodon, world):
    bot.fill(25)
    bot.configure(BOT_TEMPLATE="x" * 500 + "{text}")
    with pytest.raises(NotSent, match="BOT_TEMPLATE"):
        world.post_now()
    assert set(bot.states()) == {"queued"}


def test_a_denied_word_holds_a_post_but_not_in_a_dry_run(bot):
    messages = bot.fill(1, "A secret")
    rules = Rules(bot.home, bot.settings, lambda text: "secret" if "secret" in text else None)
    assert (rehearse_next(rules)[0], bot.states()) == (messages[1], ["queued", "queued"])
    post_next(rules)
    assert (bot.written(), bot.states()) == (messages[1:], ["held", "posted"])


@pytest.mark.parametrize("status", [413, 500])
def test_a_post_that_always_fails_is_set_aside_and_costs_no_slot(bot, mastodon, world, status):
    messages, publish = bot.fill(9, "Poison"), mastodon.publish
    mastodon.publish = lambda request: (status, "") if "Poison" in request.body["status"] else publish(request)
    world.run(4 * HOUR)
    assert (mastodon.posts, bot.states()[0]) == (messages[1:5], "held")


def test_the_heartbeat_follows_each_post_and_only_a_post(bot, mastodon, world, stack):
    monitor, beats = stack.enter_context(closing(Mastodon())), []
    monitor.respond = lambda request: beats.append(request.path) or (200, "")
    bot.configure(BOT_HEARTBEAT_URL=f"{monitor.url}/ping")
    messages = bot.fill(3)
    mastodon.faults.append(Fault((429, "")))
    world.run(1.5 * HOUR)
    assert beats == ["/ping"] * 2
    monitor.refuse_connections()
    assert world.post_now().message == messages[2]


def test_a_doubt_is_settled_though_an_earlier_post_is_dated_next_year(bot, graph, world):
    messages = bot.fill(9)
    for jump in (365 * 24 * HOUR, -365 * 24 * HOUR):
        world.now += jump
        world.run(HOUR)
    graph.faults.append(Fault(ERROR))
    world.run(HOUR)
    assert graph.posts == messages[:3]


def test_a_post_that_turns_up_after_it_was_found_absent_is_not_sent_again(bot, graph, world):
    messages = graph.unlisted = bot.fill(3)
    graph.faults += [Fault(ERROR, stores=True), Fault(graph.throttle(600))]
    world.run(600)
    graph.unlisted, graph.unreadable = (), True
    world.run(600)
    graph.unreadable = False
    world.run(1800)
    assert (graph.posts, bot.states()[0]) == (messages[:1], "posted")
