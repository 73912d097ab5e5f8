import json

import pytest


def examine(bot, *options, code=0):
    rows = json.loads(bot.run("doctor", "--json", *options, code=code))
    return "\n".join(f"{row['level']} {row['check']} {row['detail']}" for row in rows)


@pytest.mark.parametrize("is_bot", [False, True])
def test_a_sound_bot_passes_and_nothing_is_posted(bot, mastodon, is_bot):
    bot.fill(3, mastodon.too_long)
    mastodon.is_bot = is_bot
    report = examine(bot)
    assert "ok destination reached account 7" in report
    assert ("automated account" in report) != is_bot
    assert "warning queue 1 of them cannot go" in report
    assert (mastodon.attempts, set(bot.states())) == (0, {"queued"})


def test_one_failure_does_not_hide_the_others(bot, mastodon):
    mastodon.revoked = True
    bot.configure(BOT_ALERT_URL="nothing://here", BOT_MIX="ngram")
    bot.home.models.mkdir()
    failed = [line.split()[1] for line in examine(bot, code=1).splitlines() if line.startswith("failed")]
    assert failed == ["destination", "queue", "models", "alerts"]
