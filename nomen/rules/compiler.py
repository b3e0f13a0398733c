"""Compiles rule files into one position automaton for each stage."""

import pickle
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from nomen.core import features
from nomen.core.evidence import Authority, Evidence
from nomen.core.tags import BUILT_IN, SAME, TagSet
from nomen.errors import NomenError
from nomen.rules import syntax
from nomen.rules.book import USERS
from nomen.rules.describing import BookWriter
from nomen.rules.fitting import is_for_another_language
from nomen.rules.grammar import Grammar, Position, RuleGraph
from nomen.rules.parser import parse_rules
from nomen.rules.regexes import by_look
from nomen.rules.resolver import Group, Resolver, Test
from nomen.rules.sieve import Derived, Sieve, Term
from nomen.rules.unions import bits
from nomen.storage.encodings import for_lists_and_rules
from nomen.storage.files import Input
from nomen.storage.resources import shown

D = TypeVar("D", bound=syntax.Definition | syntax.Use)

MAX_TESTS_IN_A_RULE = 1000
_POSITIONS_IN_A_PIECE = 300
# By stage, for a built-in rule and for a user's.
_AUTHORITIES = {
    "grammar": (Authority.BUILT_IN, Authority.USER),
    "revision": (Authority.REVISION, Authority.USER_REVISION),
    "scheme": (Authority.SCHEME, Authority.USER_SCHEME),
}


def read_rules(
    layers: Sequence[Sequence[Path]], tags: TagSet = BUILT_IN, encoding: str = ""
) -> tuple[dict[str, syntax.Definition], dict[str, syntax.Rule]]:
    """The definitions and rules by name. A later layer's replace an earlier one's."""
    definitions: dict[str, syntax.Definition] = {}
    rules: dict[str, syntax.Rule] = {}
    skeletons: dict[str, syntax.Rule] = {}
    for layer in layers:
        files = [parse_rules(_text(path, encoding), shown(path), tags) for path in layer]
        definitions |= _by_name([definition for file in files for definition in file.definitions])
        for name, rule in _by_name([rule for file in files for rule in file.rules]).items():
            rules[name] = rule.applied_to(skeletons | rules) if isinstance(rule, syntax.Use) else rule
        skeletons |= _by_name([skeleton for file in files for skeleton in file.skeletons])
    return definitions, rules


def _text(path: Path, encoding: str) -> str:
    source = Input(path).in_memory()
    return "\n".join(replace(source, encoding=for_lists_and_rules(source.content(), encoding)).lines())


def compile_grammar(
    built_in: Sequence[Sequence[Path]],
    user_files: Sequence[Path],
    tags: TagSet = BUILT_IN,
    encoding: str = "",
    classes: Container[str] | None = None,
) -> Grammar:
    """Given the lists' word classes, it leaves out those of the user's rules that are for another language."""
    definitions, rules = read_rules(built_in)
    own_definitions, own_rules = read_rules([user_files], tags, encoding)
    # A user's definitions get names of their own, so that a common word such as PERSON changes no built-in rule.
    names = {name: USERS + name for name in own_definitions}
    for name, definition in own_definitions.items():
        pattern = syntax.renamed(definition.pattern, names)
        definitions[names[name]] = replace(definition, name=names[name], pattern=pattern)
    unfit = []
    for name, written in own_rules.items():
        rule = replace(written, pattern=syntax.renamed(written.pattern, names))
        if classes is not None and is_for_another_language(rule, definitions, classes):
            unfit.append((rule.file, name))
        else:
            rules[name] = rule
    users_own = set(map(shown, user_files))
    resolver = Resolver(definitions, users_own)
    builders = {stage: _GraphBuilder() for stage in syntax.STAGES}
    read_by_engine: dict[Term, int] = {}
    for bit, name in enumerate(features.REQUIRED):
        if name not in definitions:
            raise NomenError(f"the language's grammar must define {name}")
        for term in resolver.token_test(name).terms:
            read_by_engine[term] = read_by_engine.get(term, 0) | 1 << bit
    resolver.tests.definitions = Sieve([(read_by_engine, 8)], resolver.derived)
    writer = BookWriter(definitions, resolver.derived)
    for rule in rules.values():
        try:
            authority = _AUTHORITIES[rule.stage][rule.file in users_own]
            writer.add(rule, builders[rule.stage].add(rule, resolver.resolve(rule, rule.stage), authority))
        except RecursionError:
            raise NomenError("the pattern is nested too deeply", rule.file, rule.line) from None
    resolver.tests.regexes_by_look = by_look(resolver.tests)
    graphs = {stage: builder.finish(resolver.derived) for stage, builder in builders.items()}
    return Grammar(resolver.tests, graphs, unfit, pickle.dumps(writer.book))


def _by_name(items: list[D]) -> dict[str, D]:
    named: dict[str, D] = {}
    for item in items:
        if (earlier := named.setdefault(item.name, item)) is not item:
            raise NomenError(f"{item.name} is already defined at {earlier.file}:{earlier.line}", item.file, item.line)
    return named


def _ground_of(place: int, group: Group, outer: str) -> str:
    """What a capture in this part of a group goes by: words before it, or else words after it, or the name alone."""
    if group.is_choice or len(group.parts) == 1:
        return outer
    return "before" if place or outer == "before" else "after"


class _Fragment(NamedTuple):
    first: int
    last: int
    may_be_empty: bool


_EMPTY = _Fragment(0, 0, True)


class _GraphBuilder:
    def __init__(self) -> None:
        self._graph = RuleGraph()
        self._opened_by: dict[Term, int] = {}
        self._pieces: list[tuple[dict[Term, int], int]] = []

    def add(self, rule: syntax.Rule, pattern: Test | Group, authority: Authority) -> dict[int, Test]:
        """Gives the rule's positions with their tests."""
        graph = self._graph
        self._tests: dict[int, Test] = {}
        self._rule, self._authority, self._offset = rule, authority, len(graph.positions)
        self._evidence: dict[tuple[str, str], Evidence] = {}
        whole = self._fragment(pattern, None, "name")
        if not self._evidence:
            raise self._fault("the pattern has no [ ] around what it tags")
        graph.first |= whole.first
        graph.last |= whole.last

        after_capture = frontier = graph.captured >> self._offset << self._offset
        while frontier:
            reached = 0
            for number in bits(frontier):
                reached |= graph.positions[number].follow
            frontier = reached & ~after_capture
            after_capture |= reached
        for position in graph.positions[self._offset :]:
            position.before &= after_capture
            position.longer = position.follow & whole.last
        if len(graph.positions) - max(graph.cuts, default=0) >= _POSITIONS_IN_A_PIECE:
            self._end_piece()
        return self._tests

    def _end_piece(self) -> None:
        positions = self._graph.positions
        positions += [Position(None)] * (-len(positions) % 8)
        self._graph.cuts.append(len(positions))
        self._pieces.append((self._opened_by, len(positions)))
        self._opened_by = {}

    def finish(self, derived: list[Derived]) -> RuleGraph:
        self._end_piece()
        self._graph.opened_by = Sieve(self._pieces, derived)
        return self._graph

    def _fragment(self, pattern: Test | Group, capture: Evidence | None, ground: str) -> _Fragment:
        if isinstance(pattern, Test):
            return self._position(pattern, capture)
        if pattern.capture is not None:
            if capture:
                raise self._fault("one [ ] stands inside another, and names do not nest")
            capture = self._evidence_for(pattern.capture or self._rule.tag, ground)
        whole = _EMPTY
        for copy in self._copies(pattern, capture, ground):
            whole = self._concatenated(whole, copy, capture)
        return whole

    def _copies(self, group: Group, capture: Evidence | None, ground: str) -> Iterator[_Fragment]:
        count = group.most or max(group.least, 1)
        for number in range(count):
            copy = _Fragment(0, 0, False) if group.is_choice else _EMPTY
            for place, pattern in enumerate(group.parts):
                part = self._fragment(pattern, capture, _ground_of(place, group, ground))
                if group.is_choice:
                    copy = _Fragment(copy.first | part.first, copy.last | part.last, copy[2] or part[2])
                else:
                    copy = self._concatenated(copy, part, capture)
            if group.most is None and number == count - 1:
                self._link(copy.last, copy.first, capture)
            yield copy._replace(may_be_empty=copy.may_be_empty or number >= group.least)

    def _position(self, test: Test, capture: Evidence | None) -> _Fragment:
        number = len(self._graph.positions)
        if number - self._offset >= MAX_TESTS_IN_A_RULE:
            raise self._fault(f"the pattern unfolds to more than {MAX_TESTS_IN_A_RULE} token tests")
        bit, self._tests[number] = 1 << number, test
        self._graph.positions.append(Position(capture))
        self._graph.captured |= bit if capture else 0
        for term in test.terms:
            self._opened_by[term] = self._opened_by.get(term, 0) | bit
        return _Fragment(bit, bit, False)

    def _concatenated(self, left: _Fragment, right: _Fragment, capture: Evidence | None) -> _Fragment:
        self._link(left.last, right.first, capture)
        return _Fragment(
            left.first | (right.first if left.may_be_empty else 0),
            right.last | (left.last if right.may_be_empty else 0),
            left.may_be_empty and right.may_be_empty,
        )

    def _link(self, sources: int, targets: int, capture: Evidence | None) -> None:
        positions = self._graph.positions
        for number in bits(sources):
            positions[number].follow |= targets
        for number in bits(targets):
            if capture:
                positions[number].within |= sources
            else:
                positions[number].before |= sources

    def _evidence_for(self, tag: str, ground: str) -> Evidence:
        rule = self._rule
        if tag == SAME and rule.stage == "grammar":
            raise self._fault("'same' needs an earlier tag: put 'stage revision' above the rule")
        if (tag, ground) not in self._evidence:
            method = "grammar" if rule.stage == "grammar" else "revision"
            origin = (method, rule.name, rule.file, rule.line)
            self._evidence[tag, ground] = Evidence(tag, rule.strength, *origin, rule.role, self._authority, ground)
        return self._evidence[tag, ground]

    def _fault(self, cause: str) -> NomenError:
        return NomenError(cause, self._rule.file, self._rule.line)
