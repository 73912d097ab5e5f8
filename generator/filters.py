"""Every test that a post must pass by itself, whichever model wrote it."""

from collections.abc import Sequence

from generator import form
from generator.originality import Originality
from generator.safety.screen import Screen, Verdict
from trainer.words import words


class Filters:
    def __init__(self, corpus: Sequence[str], screen: Screen, prefix: str = "") -> None:
        self.originality, self.screen = Originality(corpus), screen
        self._known_words = {*self.originality.vocabulary, *words(prefix)}

    def judge(self, texts: Sequence[str], *, coins_words: bool = False) -> list[Verdict | None]:
        """None for a post that passes. `coins_words` is for a model that knows words which the corpus lacks."""
        verdicts = []
        for text, is_copy in zip(texts, self.originality.are_copies(texts), strict=True):
            fault = "copy" if is_copy else self._fault_of_form(text, coins_words)
            verdicts.append(Verdict(hold=False, filter=fault, words="") if fault else self.screen.check(text))
        return verdicts

    def _fault_of_form(self, text: str, coins_words: bool) -> str | None:
        post = words(text)
        if not post or form.ends_in_mid_air(text):
            return "unfinished"
        if not coins_words and not self._known_words.issuperset(post):
            return "invented word"
        if form.has_unclosed_pair(text):
            return "unclosed quote or bracket"
        if form.loops(post):
            return "loop"
        return "cites a post" if form.cites_a_post(text) else None
