"""The `bot` command, in a home that has been trained on the demo's corpus."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import pytest

from tests.invoking import invoke

DEMO = Path(str(files("bot") / "demo" / "model-written-confessions.txt"))


@dataclass
class Bot:
    home: Path
    own_process: bool = False  # which spends seconds on importing torch

    def start(self, *arguments, **settings):
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("BOT_", "FACEBOOK_"))}
        command = [sys.executable, "-m", "bot", "--home", self.home, *map(str, arguments)]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=environment | settings, text=True, **pipes)

    def run(self, *arguments, exit_code=0, **settings):
        """Standard output, or for a failure, standard error."""
        if self.own_process:
            with self.start(*arguments, **settings) as process:
                output, errors = process.communicate(timeout=400)
            code = process.returncode
        else:
            result = invoke(self.home, *arguments, env=settings)
            code, output, errors = result.exit_code, result.stdout, result.stderr
        assert code == exit_code, errors
        assert "Traceback" not in errors
        return errors if exit_code else output

    def json(self, *arguments, **settings):
        return json.loads(self.run(*arguments, "--json", **settings))

    def learn(self, posts, *training):
        self.run("init")
        (self.home / "posts.json").write_text(json.dumps(posts))
        self.run("import", self.home / "posts.json")
        self.run("train", *training, "--seed", 0)
        return self


@pytest.fixture
def new_bot(tmp_path):
    return Bot(tmp_path / "home")


@pytest.fixture(scope="session")
def demo_posts():
    return DEMO.read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="session")
def trained_home(tmp_path_factory, demo_posts):
    return Bot(tmp_path_factory.mktemp("trained")).learn(demo_posts, "--seconds", 4).home


@pytest.fixture
def bot(new_bot, trained_home):
    shutil.copytree(trained_home, new_bot.home)
    return new_bot


@pytest.fixture(scope="session")
def copies():
    """The originality rule written again in the plainest way, so that the filter is not its own judge."""

    def split(text):
        return re.findall(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+", re.sub("['’]", "", text.lower()))

    def find(generated, real):
        posts = [tuple(split(text)) for text in real]
        runs = {post[at : at + size] for post in posts for size in range(4, 9) for at in range(len(post) - size + 1)}

        def is_copy(post):
            size = min(8, int(0.7 * len(post)) + 1)
            return post in posts or (
                len(post) >= 5 and any(post[at : at + size] in runs for at in range(len(post) - size + 1))
            )

        return [text for text in generated if is_copy(tuple(split(text)))]

    assert find(["a b c d x"], ["a b c d e f"])
    return find
