"""The people whom a corpus names, found from name lists, capitals and the words around them.

How often a name appears is never evidence against it. A celebrity looks like anybody else, and is rejected too.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, repeat

from generator.safety.folding import tokens
from generator.safety.lexicon import lexicon
from generator.safety.sentences import Sentences, split
from generator.safety.unspaced_names import unspaced_names

type Use = tuple[Sentences, int]

ENGLISH_MARKERS = frozenset({"the", "and", "to", "of", "you", "my", "that", "is", "it", "for", "with", "have"})
# English posts have about 15% of these words, and other languages 2% or less.
ENGLISH_SHARE = 0.06
# In mid-sentence German capitalises about 25% of its words, and English or Estonian about 4%.
NOUN_CAPITALS_SHARE = 0.14
# Without a dictionary a listed name may be an ordinary word, so such guesses may cost this share of the posts.
GUESS_SHARE = 0.03
NOISE = re.compile(r"(.)\1\1|(?:ha|he){2}|^[^aeiouy]+$")


class Names:
    """`phrases` are names wherever they stand. Names that are also plain words are left to `find_in_context`."""

    def __init__(self, corpus: Sequence[str]) -> None:
        self._lexicon = lexicon()
        posts = split(*corpus)
        places = posts.places_of_words()
        total = sum(map(len, places.values()))
        self._is_english = sum(len(places.get(word, ())) for word in ENGLISH_MARKERS) >= ENGLISH_SHARE * total
        self._capitalises_nouns = not self._is_english and (
            sum(_stands_out((posts, at)) for found in places.values() for at in found) > NOUN_CAPITALS_SHARE * total
        )

        certain: set[str] = set()
        guesses: Counter[str] = Counter()
        # For each name that is also a word: the neighbours that it has as a name, and as a word.
        self._as_name: dict[str, set[tuple[str, str]]] = {}
        self._as_word: dict[str, set[str]] = {}
        for word, found in places.items():
            if len(word) < 2 or word in self._lexicon.own["public"]:
                continue
            uses = list(zip(repeat(posts), found))
            if self._is_also_word(word, uses):
                self._learn_contexts(word, uses)
            elif self._is_name(word, uses):
                certain.add(word)
            elif not self._is_english and len(word) >= 4 and word in self._lexicon.first_names:
                guesses[word] = len(uses)
        unspaced, unspaced_guesses = unspaced_names(corpus)
        certain |= unspaced | set(_rarest(guesses + unspaced_guesses, GUESS_SHARE * len(corpus)))
        self.phrases = [tokens(name) for name in certain]
        self.everyday_words = {word for word, found in places.items() if len(word) > 1 and len(found) >= 5} - certain

    def find_in_context(self, text: str, words: Iterable[str]) -> str | None:
        """A name such as Grace or Will, where the text does not use it as the plain word."""
        if self._as_name.keys().isdisjoint(words):
            return None
        post = split(text)
        for at, word in enumerate(post.folded):
            if word not in self._as_name:
                continue
            if not self._as_word[word] or self._names_person((post, at)):
                return post.written[at]
            after = post.folded[at + 1]
            is_new = after not in self._as_word[word] and after not in self._lexicon.own["after_verb"]
            if post.is_capitalised(at) and is_new and not post.is_thing(at) and self._is_listed(word):
                return post.written[at]
            if not self._as_name[word].isdisjoint(_pairs((post, at))):
                return post.written[at]
        return None

    def _is_listed(self, word: str) -> bool:
        return word in self._lexicon.first_names or word in self._lexicon.last_names

    def _is_common_name(self, word: str) -> bool:
        """Any other ordinary word is a name only with a capital."""
        return word in self._lexicon.own["everyday"] or word in self._lexicon.own["surnames"]

    def _is_popular(self, word: str) -> bool:
        """A first name before anything else, even if the dictionary has it: "mike", "matt", "anna"."""
        known = self._lexicon
        is_first_name = word in known.english_first_names or word in known.own["nicknames"]
        return is_first_name and word not in known.own["everyday"]

    def _is_also_word(self, word: str, uses: list[Use]) -> bool:
        known = self._lexicon
        if self._is_english:
            return not self._is_popular(word) and (known.is_word(word) or word in known.own["everyday"])
        return 0 < sum(map(_stands_out, uses)) <= sum(post.written[at].islower() for post, at in uses)

    def _is_name(self, word: str, uses: list[Use]) -> bool:
        """Judges a word that is not an ordinary one."""
        is_acronym = 2 * sum(post.written[at].isupper() for post, at in uses) > len(uses)
        if is_acronym and (len(word) <= 3 or not self._is_listed(word)):
            return False
        if any(self._is_in_full_name((post, at)) and not post.is_thing(at) for post, at in uses):
            return True
        return self._is_name_in_english(word, uses) if self._is_english else self._is_name_elsewhere(word, uses)

    def _is_name_in_english(self, word: str, uses: list[Use]) -> bool:
        known = self._lexicon
        capitalised = sum(post.is_capitalised(at) for post, at in uses)
        cues = sum(post.is_introduced(at) or post.acts(at) for post, at in uses)
        if cues and (self._is_listed(word) or any(post.is_titled(at) for post, at in uses)):
            return True
        if word in known.places and (all(map(_is_thing, uses)) or not self._is_popular(word)):
            return False
        if word in known.first_names:
            is_building = all(post.folded[at + 1] in known.own["after_place"] for post, at in uses)
            return not is_building and (len(word) > 2 or capitalised > 0)
        if _are_things(uses):
            return False
        if word in known.last_names:
            return len(word) > 3 or capitalised > 0
        # What is left is in no list: a rare name, or else a brand, slang or a slip.
        if NOISE.search(word) or all(post.folded[at - 1] == "#" for post, at in uses):
            return False
        if 5 * cues >= len(uses):
            return True
        is_explained = len(word) <= 2 or known.is_proper_noun(word) or known.is_compound(word)
        return not is_explained and 2 * capitalised >= len(uses)

    def _is_name_elsewhere(self, word: str, uses: list[Use]) -> bool:
        """Without a dictionary for the language, capitals are the evidence."""
        known = self._lexicon
        capitalised = [(post, at) for post, at in uses if post.is_capitalised(at)]
        if any(post.is_titled(at) for post, at in capitalised):
            return True
        if word in known.places and not self._is_popular(word):
            return False
        is_first_name = word in known.first_names and len(word) > 2
        if self._capitalises_nouns:
            is_noun = known.is_word(word) and not self._is_popular(word)
            return is_first_name and not is_noun and 2 * len(capitalised) > len(uses)
        lower_case = sum(post.written[at].islower() for post, at in uses)
        return (is_first_name and len(capitalised) == len(uses)) or sum(map(_stands_out, uses)) > lower_case

    def _is_first_name(self, post: Sentences, at: int) -> bool:
        word, known = post.folded[at], self._lexicon
        if word in known.own["public"]:
            return False
        if word not in known.first_names:
            is_unknown = not known.is_word(word) and not known.is_proper_noun(word)
            return self._is_english and is_unknown and post.is_capitalised(at) and self._is_odd(post, at + 1)
        if not self._is_english:
            return post.is_capitalised(at) and not post.opens_sentence(at) and len(word) > 3
        if word in known.own["everyday"]:
            return _stands_out((post, at))
        return self._is_popular(word) or (len(word) > 2 and not known.is_word(word) and word not in known.places)

    def _is_odd(self, post: Sentences, at: int) -> bool:
        return not self._lexicon.is_word(post.folded[at]) or post.folded[at] in self._lexicon.own["surnames"]

    def _is_in_full_name(self, use: Use) -> bool:
        """Whether it follows a first name, and is written like it."""
        post, at = use
        if not self._is_first_name(post, at - 1) or post.is_thing(at - 1):
            return False
        if post.is_capitalised(at):
            return post.folded[at] not in self._lexicon.own["after_place"]
        is_surname = len(post.folded[at]) > 2 and self._is_odd(post, at)
        return self._is_english and not post.is_capitalised(at - 1) and is_surname

    def _names_person(self, use: Use) -> bool:
        """Judges one use of a word that is ordinary elsewhere."""
        post, at = use
        word, after, own = post.folded[at], post.folded[at + 1], self._lexicon.own
        if not self._is_english:
            return _stands_out(use) and word in self._lexicon.first_names and not self._capitalises_nouns
        is_common_name = self._is_common_name(word)
        if not (is_common_name or post.is_capitalised(at)) or post.is_thing(at):
            return False
        if self._is_in_full_name(use):
            return True
        if word in own["surnames"] and post.folded[at - 1] in own["everyday"]:
            return post.is_capitalised(at) or word == "smith"
        if not is_common_name:
            if not self._is_listed(word):
                return False
            is_alone = not post.is_capitalised(at - 1) and not post.is_capitalised(at + 1)
            has_cue = post.is_introduced(at) or post.acts(at) or post.folded[at - 1] in own["before_person"]
            return _stands_out(use) and has_cue and (is_alone or post.is_introduced(at))
        if post.is_introduced(at):
            return True
        if word in own["surnames"]:
            return _stands_out(use) and (post.acts(at) or post.folded[at - 1] in own["before_person"])
        is_bare = post.folded[at - 1] not in own["possessives"]
        if post.acts(at) and is_bare and word not in ("guy", "dean"):
            return True
        if after in self._lexicon.last_names and (post.is_capitalised(at + 1) or not self._lexicon.is_word(after)):
            return len(after) > 2 and after not in own["public"]
        if after in own["surnames"] and not post.is_capitalised(at):
            return after == "smith"
        if not post.is_capitalised(at) or after in ("'t", "of"):
            return False
        if word in own["months"]:
            return post.folded[at - 1] in own["before_person"]
        is_verb = after in own["after_verb"] or word in own["modal"] or word == "hope"
        is_subject = not is_verb or after in own["after_subject"] or self._lexicon.is_inflected(after)
        return is_bare and (is_subject or not post.opens_sentence(at))

    def _learn_contexts(self, word: str, uses: list[Use]) -> None:
        suspects = uses if self._is_common_name(word) else [use for use in uses if use[0].written[use[1]] != word]
        if not (self._is_listed(word) or any(map(_stands_out, suspects))):
            return
        named = {at: _pairs((post, at)) for post, at in suspects if self._names_person((post, at))}
        if not (as_name := set(chain(*named.values()))):
            return
        plain = [
            (post, at) for post, at in uses if at not in named and (not post.is_capitalised(at) or post.is_thing(at))
        ]
        self._as_name[word] = as_name.difference(*map(_pairs, plain))
        self._as_word[word] = {post.folded[at + 1] for post, at in plain}


def _stands_out(use: Use) -> bool:
    post, at = use
    return post.is_capitalised(at) and not post.opens_sentence(at)


def _is_thing(use: Use) -> bool:
    post, at = use
    return post.is_thing(at) or post.may_be_thing(at)


def _are_things(uses: list[Use]) -> bool:
    """People are hardly ever "the X", "in X" or "my X", so a third of the uses is enough."""
    return 3 * sum(map(_is_thing, uses)) >= len(uses)


def _pairs(use: Use) -> list[tuple[str, str]]:
    post, at = use
    pairs = (post.folded[at - 1], post.folded[at]), (post.folded[at], post.folded[at + 1])
    return [pair for pair in pairs if all(map(str.isalpha, pair))]


def _rarest(counts: Counter[str], budget: float) -> Iterable[str]:
    for word in sorted(counts, key=lambda word: (counts[word], word)):
        budget -= counts[word]
        if budget < 0:
            return
        yield word
