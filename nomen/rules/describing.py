"""Writes the rule book while the rules are compiled."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from nomen.core import features as f
from nomen.rules import syntax
from nomen.rules.book import USERS, RuleBook, RuleEntry, RuleText
from nomen.rules.fitting import names_in
from nomen.rules.resolver import Test
from nomen.rules.sieve import Derived, Term
from nomen.text.heads import NOTHING

_OF_A_NAME = (f.inside(), f.listed_as())
Needed = Callable[[tuple[Term, ...]], frozenset[str]]


class BookWriter:
    def __init__(self, definitions: Mapping[str, syntax.Definition], derived: Sequence[Derived]) -> None:
        self._definitions = definitions
        self._words = _needed(_is_of_words, derived)
        self._telling = _needed(_is_telling, derived)
        self.book = RuleBook(texts={name: self._text(definition) for name, definition in definitions.items()})

    def add(self, rule: syntax.Rule, tests: Mapping[int, Test]) -> None:
        """`tests` are those of the rule's positions."""
        terms = [test.terms for test in tests.values()]
        worded = {place: words for place, words in enumerate(map(self._words, terms)) if words}
        telling = frozenset(place for place, own in enumerate(terms) if self._telling(own))
        positions = range(min(tests), max(tests) + 1)
        self.book.entries[rule.name] = RuleEntry(rule.stage, rule.tag, rule.why, positions, worded, telling)
        text = self.book.texts[rule.name] = self._text(rule)
        for example in rule.examples:
            (text.examples if example.matches else text.counterexamples).append(example.text)

    def _text(self, written: syntax.Definition) -> RuleText:
        named = filter(None, map(self._definitions.get, names_in(written.pattern)))
        definitions = {each.name.removeprefix(USERS): each.text for each in named}
        name = written.name.removeprefix(USERS)
        return RuleText(name, written.file, written.line, written.text, definitions=definitions)


def _needed(is_wanted: Callable[[str], bool], derived: Sequence[Derived]) -> Needed:
    """Gives a test's wanted features, if no token can pass it without one of them."""

    def of_feature(feature: str) -> frozenset[str]:
        if feature[0] == "=":
            return needed(derived[int(feature[1:])][1])
        return frozenset([feature.rstrip("'")]) if is_wanted(feature) else NOTHING

    @cache
    def needed(terms: tuple[Term, ...]) -> frozenset[str]:
        by_term = [NOTHING.union(*map(of_feature, term.required)) for term in terms]
        return NOTHING.union(*by_term) if all(by_term) else NOTHING

    return needed


def _is_of_words(feature: str) -> bool:
    return feature[0] in "{@" and feature != f.COMMON


def _is_telling(feature: str) -> bool:
    return _is_of_words(feature) or feature.startswith(("/", *_OF_A_NAME)) or feature in (f.NUMBER, f.FIRST, f.LAST)
