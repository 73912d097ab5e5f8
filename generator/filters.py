"""Every test that a post must pass by itself, whichever model wrote it."""

from collections.abc import Sequence

from generator import form
from generator.originality import Originality
from generator.safety.lexicon import lexicon
from generator.safety.screen import Screen, Verdict
from trainer.words import words


class Filters:
    def __init__(self, corpus: Sequence[str], screen: Screen, prefix: str = "") -> None:
        self.originality, self.screen = Originality(corpus), screen
        self._known_words = {*self.originality.vocabulary, *words(prefix)}
        self._may_invent = form.are_single_words(corpus)

    def judge(self, texts: Sequence[str]) -> list[Verdict | None]:
        """None for a post that passes."""
        verdicts = []
        for text, is_copy in zip(texts, self.are_copies(texts), strict=True):
            fault = "copy" if is_copy else self._fault_of_form(text)
            verdicts.append(Verdict(hold=False, filter=fault, words="") if fault else self.screen.check(text))
        return verdicts

    def are_copies(self, texts: Sequence[str]) -> list[bool]:
        return self.originality.are_copies(texts)

    def may_show(self, text: str) -> bool:
        """Whether it is original and safe, however badly written."""
        return bool(text) and not self.are_copies([text])[0] and not self.screen.check(text)

    def _fault_of_form(self, text: str) -> str | None:
        post = words(text)
        if not post or form.ends_in_mid_air(text):
            return "unfinished"
        if not self._may_invent and not all(map(self._is_word, post)):
            return "invented word"
        if form.has_unclosed_pair(text):
            return "unclosed quote or bracket"
        if form.loops(post):
            return "loop"
        return "cites a post" if form.cites_a_post(text) else None

    def _is_word(self, word: str) -> bool:
        """Only a pretrained model knows English words that the corpus lacks."""
        return word in self._known_words or word.isdigit() or lexicon().is_word(word)
