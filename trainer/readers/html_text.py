"""A post's HTML as the text that was typed."""

from html.parser import HTMLParser

BLOCK_ENDS = {"p": "\n\n", "blockquote": "\n\n", "pre": "\n\n", "ul": "\n\n", "ol": "\n\n", "li": "\n", "div": "\n"}


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._break = ""
        self._skipping: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # Mastodon adds "RE: LINK" to a quoting post, for clients that cannot show the quote.
        if tag in {"script", "style"} or "quote-inline" in (dict(attrs).get("class") or ""):
            self._skipping = self._skipping or tag
        elif tag == "br" and not self._skipping:
            self.parts.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._skipping:
            self._skipping = None
        self._break = max(self._break, BLOCK_ENDS.get(tag, ""))

    def handle_data(self, data: str) -> None:
        if not self._skipping and not (self._break and data.isspace()):
            self.parts += [self._break, data]
            self._break = ""


def html_to_text(markup: str) -> str:
    parser = _Text()
    parser.feed(markup)
    parser.close()
    return "".join(parser.parts)
