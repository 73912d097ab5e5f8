import re
import subprocess
import sys

import pytest

from bot.health import POST_SECONDS
from tests.bot.running import ROOT

UNIT = (ROOT / "systemd" / "confessions-bot@.service").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="systemd runs only on Linux")
@pytest.mark.parametrize("name", ["confessions-bot", "confessions-bot-web"])
@pytest.mark.parametrize("mistyped", [False, True])
def test_systemd_accepts_the_unit_but_not_a_mistyped_one(tmp_path, name, mistyped):
    unit = (ROOT / "systemd" / f"{name}@.service").read_text().replace("/opt/confessions-bot/bin/bot", sys.executable)
    (tmp_path / f"{name}@.service").write_text(unit.replace("RestartSec", "RestartSecs") if mistyped else unit)
    command = ["systemd-analyze", "verify", "--recursive-errors=no", tmp_path / f"{name}@campus.service"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, "RestartSecs" in result.stderr) == (int(mistyped), mistyped), result.stderr


def test_a_stop_leaves_time_for_a_post_in_flight():
    assert int(re.search(r"TimeoutStopSec=(\d+)", UNIT)[1]) > POST_SECONDS
