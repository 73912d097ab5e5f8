import pytest

from tests.importing.running import Runner


@pytest.fixture
def bot(tmp_path):
    return Runner(tmp_path)
