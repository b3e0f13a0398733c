"""The one place that decides between proposals. docs/how-it-works.md gives the order in words."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import prod

from nomen.core import features as f
from nomen.core.document import Entity, Span
from nomen.core.evidence import Authority, Evidence
from nomen.core.tags import NEVER
from nomen.rules.symbols import Symbol

# With less support than this, a span stays untagged.
LEAST_SUPPORT = 30
WEAK_BELOW = 60
SURE_FROM = 90
_FOR_EACH_FURTHER_WORD = 22
_FOR_CUTTING_A_NAME = 25
_AUTHORITY_STEP = 10_000
_USER_ENTRY_RANK = 92


class Verdict:
    """What the proposals for one span come to: the leading evidence, and the support for its type."""

    __slots__ = ("evidence", "is_name", "marks", "rank", "subtype", "support", "type")

    def __init__(self, evidence: Evidence, support: float) -> None:
        self.evidence = evidence
        self.support = support
        self.type, _, self.subtype = evidence.tag.partition("/")
        self.is_name = evidence.tag != NEVER
        # A user's entry wins its own span, yet a listed town must not break up a longer name that holds it.
        is_user_entry = evidence.authority is Authority.USER and evidence.method == "gazetteer"
        self.rank = _USER_ENTRY_RANK if is_user_entry else evidence.authority * _AUTHORITY_STEP + support
        tests = {
            f.WEAK: support < WEAK_BELOW,
            f.SURE: support >= SURE_FROM,
            f.BY_LIST: evidence.method == "gazetteer",
        }
        inside = frozenset([*map(f.inside, f.tag_prefixes(evidence.tag)), *(name for name in tests if tests[name])])
        # The features that rules see on its only, first, middle and last token.
        self.marks = (inside | {f.FIRST, f.LAST}, inside | {f.FIRST}, inside, inside | {f.LAST})

    def entity(self, start: int, end: int, text: str) -> Entity:
        by = self.evidence
        return Entity(start, end, text, self.type, self.subtype, by.method, by.rule, by.role, "", by.confidence)


# A span's first token, the token after it, and its verdict.
Choice = tuple[int, int, Verdict]


@lru_cache(maxsize=50_000)
def judge(proposals: tuple[Evidence, ...]) -> Verdict | None:
    """The highest authority alone is heard. Its grounds for a type add up, as independent witnesses do."""
    authority = max(evidence.authority for evidence in proposals)
    by_type: dict[str, dict[str, Evidence]] = defaultdict(dict)
    for evidence in sorted(proposals, key=lambda evidence: (-evidence.strength, evidence.rule, evidence.tag)):
        if evidence.authority == authority:
            by_type[evidence.type].setdefault(evidence.ground, evidence)
    witnesses = max((list(by_ground.values()) for by_ground in by_type.values()), key=_support)
    support = _support(witnesses)
    if support < LEAST_SUPPORT and authority is Authority.BUILT_IN:
        return None
    return Verdict(witnesses[0], support)


def _support(witnesses: list[Evidence]) -> float:
    return round(100 - 100 * prod(1 - evidence.strength / 100 for evidence in witnesses), 3)


class Proposals:
    """All that has been proposed for one document's tokens."""

    def __init__(self, symbols: Sequence[Symbol]) -> None:
        self._symbols = symbols
        self.by_span: dict[Span, tuple[Evidence, ...]] = {}
        # What the neural fallback has overruled, which `explain` still shows.
        self.withdrawn: dict[Span, tuple[Evidence, ...]] = {}
        self._changed: list[Span] = []
        self._ranked: dict[Span, tuple[float, int, int, Verdict]] = {}
        self._chosen: list[Choice] = []

    def add(self, proposals: Sequence[tuple[Span, Evidence]]) -> None:
        by_span, changed = self.by_span, self._changed
        for span, evidence in proposals:
            by_span[span] = by_span.get(span, ()) + (evidence,)  # noqa: RUF005 (faster than unpacking)
            changed.append(span)

    def withdraw(self, proposals: Sequence[tuple[Span, Evidence]]) -> None:
        for span, evidence in proposals:
            if evidence in self.by_span[span]:
                self.by_span[span] = tuple(other for other in self.by_span[span] if other is not evidence)
                self.withdrawn[span] = (*self.withdrawn.get(span, ()), evidence)
                self._ranked.pop(span, None)
                self._changed.append(span)

    def chosen(self) -> list[Choice]:
        """The winning names in text order. Of overlapping spans the best ranked wins, then the earliest."""
        if self._changed:
            self._rank_changed()
            taken = bytearray(len(self._symbols))
            chosen = []
            for _, start, end, verdict in sorted(self._ranked.values()):
                if end - start == 1:
                    if taken[start]:
                        continue
                    taken[start] = 1
                elif 1 in taken[start:end]:
                    continue
                else:
                    taken[start:end] = b"\1" * (end - start)
                if verdict.is_name:
                    chosen.append((start, end, verdict))
            chosen.sort()
            self._chosen = chosen
        return self._chosen

    def _rank_changed(self) -> None:
        symbols, by_span, ranked = self._symbols, self.by_span, self._ranked
        for span in set(self._changed):
            if by_span[span] and (verdict := judge(by_span[span])):
                start, end = span
                rank = verdict.rank + _FOR_EACH_FURTHER_WORD * (end - start - 1)
                if symbols[start - 1].is_name and symbols[start].is_name:
                    rank -= _FOR_CUTTING_A_NAME
                if symbols[end].is_name and symbols[end - 1].is_name and f.GENITIVE not in symbols[end - 1].features:
                    rank -= _FOR_CUTTING_A_NAME
                ranked[span] = (-rank, start, end, verdict)
        self._changed.clear()
