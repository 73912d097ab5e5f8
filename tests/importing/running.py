"""Runs the real commands in a temporary home."""

import json
import zipfile

from bot.home import Home
from tests.invoking import invoke

SECRET = "SECRETWORD"  # in every item that must reach neither the corpus nor the screen


class Runner:
    def __init__(self, folder):
        self.folder = folder
        self.home = Home(folder / "home")
        self.run("init")

    def run(self, *arguments, status=0, **options):
        result = invoke(self.home.root, *arguments, **options)
        assert result.exit_code == status, result.output
        assert SECRET not in result.output
        return result

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def file(self, name, content):
        """Bytes and text are written as they are, and anything else as JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_as_bytes(content))
        return path

    def zip(self, name, members):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, content in members.items():
                archive.writestr(member, _as_bytes(content))
        return self.folder / name

    @property
    def posts(self):
        return self.json("corpus", "list")

    @property
    def texts(self):
        return [post["text"] for post in self.posts]

    def imported(self, name, content, *options):
        self.run("import", self.file(name, content), *options)
        return self.texts

    def refusal(self, name, content, *options):
        return self.refusal_of(self.file(name, content), *options)

    def refusal_of(self, path, *options):
        before = self.posts
        message = self.run("import", path, *options, status=1).stderr
        assert self.posts == before
        assert path.name in message
        assert message.count("\n") == 1
        return message


def _as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()
