"""Removes, retypes and resizes earlier tags, by rules that see those tags as atoms."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from nomen.core.evidence import Authority, Evidence
from nomen.core.tags import SAME
from nomen.engine.analysis import Analysis
from nomen.rules.automaton import Automaton


def revise(analysis: Analysis, stage: str, automaton: Automaton, reliability: Mapping[str, int]) -> None:
    """`reliability` says how often each built-in rule has been found right where it changed a name."""
    if not automaton.graph.positions:
        return
    chosen = analysis.seen[stage] = analysis.proposals.chosen()
    revisions = []
    for (start, end), evidence in automaton.captures(analysis.symbols, chosen):
        first = bisect_left(chosen, (start,))
        first -= first > 0 and chosen[first - 1][1] > start
        touched = chosen[first : bisect_left(chosen, (end,))]
        if evidence.authority < Authority.USER and any(
            each[2].evidence.authority >= Authority.USER for each in touched
        ):
            continue
        if evidence.authority is Authority.SCHEME and any(
            analysis.conventional.get(each[:2]) == each[2].type for each in touched
        ):
            continue
        if evidence.tag == SAME and not touched:
            continue
        tag = touched[0][2].tag if evidence.tag == SAME else evidence.tag
        # A name that keeps its type is as likely to be right as it was.
        is_kept = touched and touched[0][2].type == tag.partition("/")[0]
        support: int | None
        if is_kept and (evidence.tag == SAME or touched[0][:2] == (start, end)):
            support = touched[0][2].support
        else:
            support = reliability.get(evidence.rule) if evidence.authority is Authority.REVISION else None
        revisions.append(((start, end), _as_applied(evidence, tag, support)))
    analysis.proposals.add(revisions)


@lru_cache(maxsize=10_000)
def _as_applied(evidence: Evidence, tag: str, support: int | None) -> Evidence:
    return replace(evidence, tag=tag, support=support)
