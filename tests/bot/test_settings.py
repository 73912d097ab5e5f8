from datetime import timedelta

import pytest

from bot.errors import SettingsError
from bot.settings import example_env, load_settings
from tests.bot.running import ROOT


@pytest.fixture
def load(tmp_path):
    def load(content, **environment):
        (tmp_path / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(tmp_path / ".env", environment)

    return load


def test_the_example_file_is_current():
    assert (ROOT / ".env.example").read_text() == example_env()


def test_the_example_shows_the_real_defaults(load):
    assert load(example_env().replace("\n#B", "\nB").replace("\n#F", "\nF").replace("\n#M", "\nM")) == load("")


def test_a_file_saved_on_windows(load):
    settings = load("\ufeffBOT_INTERVAL=90m\r\nBOT_DESTINATION=file\r\n")
    assert (settings.interval, settings.destination) == (timedelta(minutes=90), "file")


@pytest.mark.parametrize(("written", "value"), [("a${HOME}b", "a${HOME}b"), ("'a #b'", "a #b"), ("a # note", "a")])
def test_values_are_taken_as_written(load, written, value):
    assert load(f"BOT_CHROMIUM={written}\n").chromium == value


def test_a_model_may_be_named_with_digits_and_dots(load):
    assert load("BOT_MIX=2nd.try_a-b:3,ngram").mix == {"2nd.try_a-b": 3, "ngram": 1}


def test_the_environment_wins(load):
    assert load("BOT_INTERVAL=2h", BOT_INTERVAL="3s").interval == timedelta(seconds=3)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("\n\nBOT_CHROMIUM='marker\nBOT_INTERVAL=1h\n", "line 3.*close any quote"),
        ("BOT_CHROMIUM='marker\nBOT_INTERVAL=1h\nBOT_MIX=rnn'\n", "line 1.*close any quote"),
        ("BOT_INTERVAL\n", "Write NAME=value"),
        ("BOT_INTERVL=marker", "Did you mean BOT_INTERVAL"),
        ("BOT_ZZZ=marker", "not a setting"),
        ("BOT_HOME=marker", "cannot be set there"),
        ("BOT_INTERVAL=marker", "number and a unit"),
        ("BOT_INTERVAL=0s", "from 1s"),
        ("BOT_NUMBERS=9-1", "lower first"),
        ("BOT_MIX=rnn:0", "above 0"),
        ("BOT_TEMPLATE={marker}", "must hold {text}"),
        ("FACEBOOK_PAGE_URL=https://me:marker@pages.example/", "without a user name"),
        ("BOT_CRON=0 0 30 2 *", "cron expression"),
        ("BOT_CRON=* * * * * *", "five fields"),
        ("BOT_QUIET_HOURS=7-07:00", "two different times"),
        ("BOT_WEEKDAYS=mon-marker", "ranges of days"),
        ("BOT_TIMEZONE=../marker", "name a time zone"),
        ("BOT_TIMEZONE=America", "name a time zone"),
        ("MASTODON_URL=http://marker.example", "unencrypted"),
        ("MASTODON_URL=https://marker.example/@bot", "not of a page"),
        ('MASTODON_TOKEN="marker\\nmore"', "one word"),
        ("BOT_INTERVAL=1h".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_mistake_is_named_without_its_value(load, content, complaint):
    with pytest.raises(SettingsError, match=complaint) as caught:
        load(content)
    assert "marker" not in str(caught.value)


@pytest.mark.parametrize("command", ["run", "post-now", "status"])
def test_bad_settings_exit_78(bot, command):
    bot.configure(BOT_INTERVAL="soon")
    assert "BOT_INTERVAL" in bot.run(command, code=78)
