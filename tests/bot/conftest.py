import pytest

from tests.bot.running import Operator


@pytest.fixture
def bot(tmp_path):
    operator = Operator(tmp_path / "home")
    yield operator
    operator.close()
