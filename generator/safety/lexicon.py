"""The dictionary and the lists of names, places and slurs, from installed packages and `words.toml`."""

import json
import pkgutil
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module, resources

from faker.providers import date_time, geo, person
from faker.providers.address import en_US as american_address
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from generator.safety.folding import fold

NAME_LISTS = ("first_names", "first_romanized_names"), ("last_names", "last_romanized_names")
SLUR_LANGUAGES = ("english", "french", "german", "spanish")


@dataclass(frozen=True)
class Lexicon:
    """Every set holds folded words."""

    dictionary: Mapping[str, str]  # each English word form, and its lemma
    first_names: frozenset[str]
    last_names: frozenset[str]
    english_first_names: frozenset[str]
    places: frozenset[str]
    own: Mapping[str, frozenset[str]]  # the lists in words.toml

    def is_word(self, word: str) -> bool:
        """Whether English writes it in lower case. The dictionary counts nearly any two letters, so those are ours."""
        if len(word) <= 2:
            return word in self.own["short"]
        return word in self.own["informal"] or self.dictionary.get(word, "?")[0].islower()

    def is_inflected(self, word: str) -> bool:
        """As a verb is after its subject: "failed", "snores"."""
        return len(word) > 3 and self.dictionary.get(word, word) != word and not word.endswith("ing")

    def is_compound(self, word: str) -> bool:
        """Two words run together, as in "springfest"."""
        return any(self.is_word(word[:at]) and self.is_word(word[at:]) for at in range(4, min(len(word) - 3, 20)))

    def is_proper_noun(self, word: str) -> bool:
        return word.title() in self.dictionary


@cache
def lexicon() -> Lexicon:
    own = tomllib.loads(resources.files(__package__).joinpath("words.toml").read_text("utf-8"))
    locales = [module.name for module in pkgutil.iter_modules(person.__path__)]
    places = [
        *(city for _, _, city, country, _ in geo.Provider.land_coords if country != "US"),
        *(name for country in date_time.Provider.countries for name in (country.name, country.capital)),
        *american_address.Provider.states,
    ]
    return Lexicon(
        dictionary=DefaultDictionaryFactory().get_dictionary("en"),
        first_names=_names(locales, NAME_LISTS[0]),
        last_names=_names(locales, NAME_LISTS[1]),
        english_first_names=_names(["en_US", "en_GB", "en_NZ"], NAME_LISTS[0]),
        places=frozenset(map(fold, places)),
        own={name: frozenset(words.split()) for name, words in own.items()},
    )


def _names(locales: Iterable[str], lists: Iterable[str]) -> frozenset[str]:
    names: set[str] = set()
    for locale in locales:
        provider = import_module(f"{person.__name__}.{locale}").Provider
        for listed in (getattr(provider, name, ()) for name in lists):
            # A few locales compute their list in a property, from names that other locales have too.
            if isinstance(listed, Iterable):
                names.update(listed)
    return frozenset(map(fold, names))


def slurs() -> list[str]:
    """What profy rates "extreme", and the compounds and misspellings of those in its unrated list."""
    found = []
    for language in SLUR_LANGUAGES:
        listed = json.loads(resources.files("profy").joinpath(f"data/languages/{language}.json").read_text("utf-8"))
        rated = listed["severity"]["extreme"]
        found += rated
        if language == "english":
            found += [
                word
                for word in listed["profanities"]
                if any(slur in word for slur in rated) and "'" not in word and not lexicon().is_word(word)
            ]
    return found
