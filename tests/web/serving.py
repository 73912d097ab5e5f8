"""A real `bot web`, and an owner who uses it without a browser."""

import html
import re
from importlib.resources import files

import requests

from tests.browser.processes import eventually

DEMO = files("bot") / "demo" / "model-written-confessions.txt"
REAL = "My roommate thinks I'm a great listener. I have been asleep"  # the start of one of its posts
PAGES = ["/", "/queue", "/queue?show=held", "/history", "/models", "/posts/1", "/posts/new"]


class Owner:
    def __init__(self, link):
        self.link, self.root = link, link.partition("/?")[0]
        self.session = requests.Session()
        self.session.trust_env = False
        self.csrf = re.search(r'name="csrf" value="(.+?)"', self.session.get(link).text)[1]

    def get(self, path, status=200):
        reply = self.session.get(self.root + path)
        assert reply.status_code == status, reply.text
        return reply.text

    def post(self, path, status=200, **form):
        """The words of the page that follows."""
        reply = self.session.post(self.root + path, {"csrf": self.csrf, "back": "/queue"} | form)
        assert reply.status_code == status, reply.text
        return words(reply.text)

    def edit(self, post_id, text, status=200):
        return self.post(f"/posts/{post_id}", status, text=text, version=self.version(post_id))

    def version(self, post_id):
        return re.search(r'name="version" value="(\d+)"', self.get(f"/posts/{post_id}"))[1]

    def listed(self, path):
        return [int(post_id) for post_id in re.findall(r'<li id="post-(\d+)"', self.get(path))]

    def once_idle(self, path):
        """The page, when no job on it is running."""
        return eventually(lambda: "data-busy" not in (page := self.get(path)) and page, 120)


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", page)).split())


def marks(page):
    return [html.unescape(text) for text in re.findall("<mark>(.*?)</mark>", page)]


def console(browser):
    """What it has logged since the last call."""
    return browser.execute("getLog", {"type": "browser"})["value"]
