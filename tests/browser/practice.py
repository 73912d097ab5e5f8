"""The practice Page, with ways to make it differ or fail."""

import json
from pathlib import Path

from flask import Response, request

from bot.sandbox.app import Post, create_app

VARIANTS = Path(__file__).with_name("variants")


class Site:
    def __init__(self):
        self.url = ""
        self.received = []
        self.app = create_app(self.received)
        self.app.before_request(self._answer)
        self.app.after_request(self._rewrite)
        self.views = {}
        """Paths that get another answer. A view that returns None passes the request on."""
        self.replacements = []

    @property
    def posts(self):
        return [post.text for post in self.received]

    def seed(self, *texts):
        self.received.extend(map(Post, texts))

    def store(self):
        """Take the post in the current request."""
        self.seed(request.json["text"])

    def replace(self, old, new):
        self.replacements.append((old, new))

    def add_html(self, html):
        self.replace("</body>", f"{html}</body>")

    def serve_script(self, path, source):
        self.views[path] = lambda: Response(source, mimetype="text/javascript")

    def vary(self, name, **options):
        """Run variants/NAME.js in the page, after the page's own scripts."""
        source = (VARIANTS / f"{name}.js").read_text()
        self.serve_script(f"/{name}.js", f"const options = {json.dumps(options)};\n{source}")
        self.add_html(f'<script type="module" src="/{name}.js"></script>')

    def _answer(self):
        view = self.views.get(request.path)
        return view() if view else None

    def _rewrite(self, response):
        if response.mimetype == "text/html":
            for old, new in self.replacements:
                response.set_data(response.get_data(as_text=True).replace(old, new))
        return response
