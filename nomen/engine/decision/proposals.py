"""All that has been proposed for one document's tokens, and the names that stand so far."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from nomen.core import features as f
from nomen.core.document import Span
from nomen.core.evidence import Authority, Evidence
from nomen.engine.decision.support import as_written
from nomen.engine.decision.verdict import Choice, Verdict
from nomen.rules.symbols import Symbol

_FOR_EACH_FURTHER_WORD = 22
_FOR_CUTTING_A_NAME = 25
_AUTHORITY_STEP = 10_000
_USER_ENTRY_RANK = 92


class Proposals:
    def __init__(self, symbols: Sequence[Symbol]) -> None:
        self._symbols = symbols
        self.by_span: dict[Span, tuple[Evidence, ...]] = {}
        # The spans that a person, a user's file or a revision has spoken of. Those are not weighed.
        self.ruled: set[Span] = set()
        self._weighed: list[Choice] | None = None
        self._chosen: list[Choice] | None = None

    def add(self, proposals: Sequence[tuple[Span, Evidence]]) -> None:
        by_span = self.by_span
        for span, evidence in proposals:
            by_span[span] = by_span.get(span, ()) + (evidence,)  # noqa: RUF005 (faster than unpacking)
            if evidence.authority:
                self.ruled.add(span)
            self._chosen = None

    def settle(self, weighed: list[Choice]) -> None:
        """Takes the names that the weighing has come to, in text order."""
        self._weighed, self._chosen = weighed, None

    def closed_tokens(self) -> set[int]:
        """Those that no weighed name can have. A user's entry leaves room for a longer name that holds it."""
        ruled = self._as_written(self.ruled)
        return {token for start, end, verdict in ruled if not _is_user_entry(verdict) for token in range(start, end)}

    def chosen(self) -> list[Choice]:
        """The names in text order. Until there has been a weighing, the written strengths decide."""
        if self._chosen is None:
            if self._weighed is None:
                self._chosen = self._best_ranked(self._as_written(self.by_span))
            elif self.ruled:
                weighed = [choice for choice in self._weighed if choice[:2] not in self.ruled]
                self._chosen = self._best_ranked(weighed + self._as_written(self.ruled))
            else:
                self._chosen = self._weighed
        return self._chosen

    def _as_written(self, spans: Iterable[Span]) -> list[Choice]:
        return [(*span, verdict) for span in spans if (verdict := as_written(self.by_span[span]))]

    def _best_ranked(self, choices: list[Choice]) -> list[Choice]:
        return [choice for choice in without_overlaps(sorted(choices), self._rank) if choice[2].is_name]

    def _rank(self, choice: Choice) -> int:
        start, end, verdict = choice
        symbols = self._symbols
        rank = verdict.evidence.authority * _AUTHORITY_STEP + verdict.support
        rank = _USER_ENTRY_RANK if _is_user_entry(verdict) else rank
        if symbols[start - 1].is_name and symbols[start].is_name:
            rank -= _FOR_CUTTING_A_NAME
        if symbols[end].is_name and symbols[end - 1].is_name and f.GENITIVE not in symbols[end - 1].features:
            rank -= _FOR_CUTTING_A_NAME
        return rank + _FOR_EACH_FURTHER_WORD * (end - start - 1)


def without_overlaps(choices: list[Choice], rank: Callable[[Choice], int]) -> list[Choice]:
    """Of choices in text order that overlap, the best ranked wins, and then the earliest."""
    kept: list[Choice] = []
    done = 0
    for place in [place for place, (earlier, later) in enumerate(pairwise(choices)) if later[0] < earlier[1]]:
        if place >= done:
            kept += choices[done:place]
            done, reach = place + 1, choices[place][1]
            while done < len(choices) and choices[done][0] < reach:
                done, reach = done + 1, max(reach, choices[done][1])
            kept += _best_first(sorted(choices[place:done], key=rank, reverse=True))
    return kept + choices[done:]


def _best_first(choices: list[Choice]) -> list[Choice]:
    taken: set[int] = set()
    kept = []
    for choice in choices:
        if taken.isdisjoint(tokens := range(choice[0], choice[1])):
            taken.update(tokens)
            kept.append(choice)
    return sorted(kept)


def _is_user_entry(verdict: Verdict) -> bool:
    """It wins its own span, yet a listed town must not break up a longer name that holds it."""
    return verdict.evidence.authority is Authority.USER and verdict.evidence.method == "gazetteer"
