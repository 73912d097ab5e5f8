"""Runs the real `bot` command as a process."""

import json
import os
import subprocess
import sys
from pathlib import Path

from bot.home import Home
from bot.queue.database import open_database
from bot.queue.posts import Draft, append, list_posts
from bot.settings import load_settings

ROOT = Path(__file__).parents[2]


class Operator:
    """One bot's home, and the things that its operator does there."""

    def __init__(self, root):
        self.home = Home(root)
        self.given = {}
        self.processes = []
        root.mkdir(exist_ok=True)
        with open_database(self.home.queue, create=True):
            self.configure(BOT_DESTINATION="file")

    def configure(self, **given):
        self.given |= given
        draft = self.home.root / "env.new"
        draft.write_text("".join(f"{name}='{value}'\n" for name, value in self.given.items()))
        draft.replace(self.home.env)

    @property
    def settings(self):
        return load_settings(self.home.env, {})

    def database(self):
        return open_database(self.home.queue)

    def fill(self, count=0, *texts):
        """Queues the texts, then `count` more, numbered in order. Returns them as they should arrive."""
        with self.database() as db:
            first = len(list_posts(db)) + 1
            texts = [*texts, *(f"Confession {n}" for n in range(first + len(texts), first + len(texts) + count))]
            append(db, [Draft(text, "ngram") for text in texts], range(first, first + len(texts)))
        return [f"#{number} {text}" for number, text in enumerate(texts, first)]

    def states(self):
        with self.database() as db:
            return [post.state for post in list_posts(db)]

    def written(self):
        """What the `file` destination received."""
        path = self.home.root / "posts.jsonl"
        return [json.loads(line)["text"] for line in path.read_bytes().split(b"\n")[:-1]] if path.exists() else []

    def start(self, *arguments, prelude="", env=None, **options):
        """`prelude` is Python that runs in the process first, to plant a fault."""
        program = ["-c", f"{prelude}\nimport bot.__main__"] if prelude else ["-m", "bot"]
        environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": ""} | (env or {})
        process = subprocess.Popen(
            [sys.executable, *program, "--home", self.home.root, *map(str, arguments)],
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": "/", "text": True} | options,
            env=environment,
        )
        self.processes.append(process)
        return process

    def run(self, *arguments, code=0, **options):
        """Standard output if the command should succeed, else all that it printed."""
        return finish(self.start(*arguments, **options), code)

    def status(self, code=0):
        return json.loads(self.run("status", "--json", code=code))

    def close(self):
        while self.processes:
            with self.processes.pop() as process:
                process.kill()


def finish(process, code=0):
    output, errors = process.communicate(timeout=120)
    assert process.returncode == code, output + errors
    assert "Traceback" not in errors, errors
    return output + errors if code else output
