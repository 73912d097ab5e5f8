"""For a longer search: FUZZ_EXAMPLES=50000 pytest tests/bot/test_settings_fuzzing.py"""

import os

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.errors import SettingsError
from bot.settings import load_settings
from bot.settings.loading import NAMES
from bot.timetable import Timetable

NOW = 1_800_000_000
PARTS = ["0", "1", "24", "9" * 5000, "٣", "²", "s", "d", "mon", "rnn", "L", "{text}", "{number}", "https://", "UTC"]
VALUES = st.lists(st.sampled_from([*PARTS, *" *-:,/#.{}[]'\"\\\n\0", "* * * * "]) | st.text(max_size=2), max_size=7)


@settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 500)),
    derandomize=True,
    deadline=10_000,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.sampled_from(NAMES), VALUES.map("".join))
def test_any_value_is_usable_or_refused_with_its_line(tmp_path, name, value):
    (path := tmp_path / ".env").write_text(f"{name}={value}\n", encoding="utf-8")
    try:
        loaded = load_settings(path, {})
    except SettingsError as error:
        assert f"{path}, line" in str(error)  # noqa: PT017 (either outcome is right)
    else:
        assert "a post" in loaded.message(1, "a post", None)
        assert Timetable.of(loaded).slot_after(NOW) > NOW
