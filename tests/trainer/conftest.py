from importlib.resources import files

import pytest


@pytest.fixture(scope="session")
def posts():
    return (files("bot") / "demo" / "model-written-confessions.txt").read_text(encoding="utf-8").splitlines()
