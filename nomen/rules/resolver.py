"""Turns a pattern into one of sequences, choices, repeats and captures over single token tests."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from itertools import product

from nomen.core import features
from nomen.errors import NomenError
from nomen.rules import syntax
from nomen.rules.grammar import TokenTests
from nomen.rules.sieve import Derived, Term
from nomen.text.heads import NOTHING, whole_and_head

# A test with more terms than this is given a feature of its own before it is combined with others.
_FEW_TERMS = 3


@dataclass(frozen=True)
class Test:
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Group:
    """A sequence or choice of patterns, taken between `least` and `most` times."""

    parts: tuple["Test | Group", ...]
    is_choice: bool = False
    least: int = 1
    most: int | None = 1
    # The tag of a capture; empty for the rule's own.
    capture: str | None = None


class Resolver:
    def __init__(self, definitions: Mapping[str, syntax.Definition], users_files: Container[str] = ()) -> None:
        self._users_files = users_files
        self.tests = TokenTests()
        self.derived: list[Derived] = []
        self._definitions = definitions
        self._stage = ""
        self._within: list[syntax.Definition] = []
        self._resolved: dict[tuple[str, str], Test | Group] = {}
        self._derived: dict[tuple[Term, ...], str] = {}
        self._word_sets: dict[frozenset[str], str] = {}

    def resolve(self, definition: syntax.Definition, stage: str) -> Test | Group:
        if definition in self._within:
            raise self._fault(f"{definition.name} is defined by means of itself")
        self._stage = stage
        self._within.append(definition)
        resolved = self._pattern(definition.pattern)
        self._within.pop()
        return resolved

    def token_test(self, name: str) -> Test:
        definition = self._definitions[name]
        test = self.resolve(definition, "grammar")
        if not isinstance(test, Test):
            raise NomenError(f"{name} must test a single token", definition.file, definition.line)
        return test

    def _pattern(self, pattern: syntax.Pattern) -> Test | Group:
        match pattern:
            case syntax.Has(feature):
                return self._has(feature)
            case syntax.WordSet(words):
                return self._has(self._word_set(words))
            case syntax.Reference(name):
                return self._reference(name)
            case syntax.Genitive(inner):
                return self._genitive(inner)
            case syntax.Tagged(tags, is_token):
                return self._token_of(tags) if is_token else self._entity(tags, [])
            case syntax.Not(inner):
                return self._negated(self._test(inner))
            case syntax.Both():
                parts = self._conjuncts(pattern)
                entity = next((part for part in parts if isinstance(part, syntax.Tagged) and not part.is_token), None)
                tests = [self._test(part) for part in parts if part is not entity]
                return self._entity(entity.tags, tests) if entity else self._all(tests)
            case syntax.Choice(parts):
                resolved = tuple(map(self._pattern, parts))
                tests = [part for part in resolved if isinstance(part, Test)]
                return _any(tests) if len(tests) == len(parts) else Group(resolved, is_choice=True)
            case syntax.Sequence(parts):
                return Group(tuple(map(self._pattern, parts)))
            case syntax.Repeat(inner, least, most):
                return Group((self._pattern(inner),), least=least, most=most)
            case syntax.Capture(inner, tag):
                return Group((self._pattern(inner),), capture=tag)

    def _conjuncts(self, pattern: syntax.Pattern) -> tuple[syntax.Pattern, ...]:
        """The parts joined by &, looking into definitions of entities, so that those can be narrowed further."""
        if isinstance(pattern, syntax.Both):
            return tuple(conjunct for part in pattern.parts for conjunct in self._conjuncts(part))
        if isinstance(pattern, syntax.Reference) and isinstance(self._reference(pattern.name), Group):
            return self._conjuncts(self._definitions[pattern.name].pattern)
        return (pattern,)

    def _test(self, pattern: syntax.Pattern) -> Test:
        if isinstance(pattern, syntax.Tagged):
            return self._token_of(pattern.tags)
        resolved = self._pattern(pattern)
        if not isinstance(resolved, Test):
            raise self._fault("'&' and '!' take tests of a single token, not longer patterns")
        return resolved

    def _reference(self, name: str) -> Test | Group:
        if name not in self._definitions:
            raise self._fault(f"{name} is not defined")
        if (name, self._stage) not in self._resolved:
            resolved = self.resolve(self._definitions[name], self._stage)
            self._resolved[name, self._stage] = self._compact(resolved) if isinstance(resolved, Test) else resolved
        return self._resolved[name, self._stage]

    def _genitive(self, inner: syntax.Pattern) -> Test:
        match inner:
            case syntax.WordSet(words):
                feature = self._word_set(words)
            case syntax.Has(feature) if feature.startswith("@"):
                pass
            case syntax.Reference(name) if name in self._definitions:
                self._reference(name)
                return self._genitive(self._definitions[name].pattern)
            case syntax.Choice(parts):
                return _any([self._genitive(part) for part in parts])
            case _:
                raise self._fault("the genitive mark ' follows words, a word set or a word class")
        return _any([self._has(feature), self._has(features.genitive_of(feature))])

    def _entity(self, tags: tuple[str, ...], tests: list[Test]) -> Group:
        """The tests hold for the entity's last token, which is its head."""
        inside = _any([self._has(features.inside(tag)) for tag in tags])
        first, last = self._has(features.FIRST), self._has(features.LAST)
        not_first, not_last = self._negated(first), self._negated(last)
        single = self._all([self._token_of(tags), _any([self._all([first, last]), self._outside()]), *tests])
        middle = Group((self._all([self._has(features.inside()), not_first, not_last]),), least=0, most=None)
        longer = Group((self._all([inside, first, not_last]), middle, self._all([last, not_first, *tests])))
        return Group((single, longer), is_choice=True)

    def _token_of(self, tags: tuple[str, ...]) -> Test:
        tests = [self._has(features.inside(tag)) for tag in tags]
        if self._stage == "grammar":
            # Single listed words have not been proposed yet, but count as entities here.
            listed = _any([self._has(features.listed_as(tag)) for tag in tags])
            tests.append(self._all([listed, self._test(syntax.Reference(features.NAME)), self._outside()]))
        return _any(tests)

    def _outside(self) -> Test:
        return self._negated(self._has(features.inside()))

    def _has(self, feature: str) -> Test:
        if feature[0] == "/" and feature not in self.tests.used and self._within[-1].file in self._users_files:
            self.tests.users_regexes[feature] = self._within[-1].file, self._within[-1].line
        self.tests.used.add(feature)
        if feature.startswith("@"):
            self.tests.classes.setdefault(feature.rstrip("'"), (self._within[-1].file, self._within[-1].line))
        return Test((Term(frozenset([feature]), NOTHING),))

    def _word_set(self, words: frozenset[str]) -> str:
        if words not in self._word_sets:
            feature = self._word_sets[words] = f"{{{len(self._word_sets)}}}"
            for word in sorted(words):
                for table, key in zip((self.tests.words, self.tests.heads), whole_and_head(word), strict=True):
                    if key:
                        table[key] = table.get(key, NOTHING) | {feature}
        return self._word_sets[words]

    def _negated(self, test: Test) -> Test:
        if all(len(term.required) == 1 and not term.forbidden for term in test.terms):
            return Test((Term(NOTHING, NOTHING.union(*(term.required for term in test.terms))),))
        return self._negated(self._as_feature(test))

    def _all(self, tests: list[Test]) -> Test:
        terms: tuple[Term, ...] = (Term(NOTHING, NOTHING),)
        for test in tests:
            pairs = product(self._compact(Test(terms)).terms, self._compact(test).terms)
            joined = (Term(a.required | b.required, a.forbidden | b.forbidden) for a, b in pairs)
            terms = tuple(term for term in joined if term.required.isdisjoint(term.forbidden))
        return Test(terms)

    def _compact(self, test: Test) -> Test:
        return test if len(test.terms) <= _FEW_TERMS else self._as_feature(test)

    def _as_feature(self, test: Test) -> Test:
        if test.terms not in self._derived:
            self._derived[test.terms] = f"={len(self._derived)}"
            self.derived.append((self._derived[test.terms], test.terms))
        return Test((Term(frozenset([self._derived[test.terms]]), NOTHING),))

    def _fault(self, cause: str) -> NomenError:
        return NomenError(cause, self._within[-1].file, self._within[-1].line)


def _any(tests: list[Test]) -> Test:
    return Test(tuple(dict.fromkeys(term for test in tests for term in test.terms)))
