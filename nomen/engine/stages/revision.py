"""Removes, retypes and resizes earlier tags, by rules that see those tags as atoms."""

from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache

from nomen.core.evidence import Authority, Evidence
from nomen.core.tags import SAME
from nomen.engine.analysis import Analysis
from nomen.rules.automaton import Automaton


def revise(analysis: Analysis, automaton: Automaton) -> None:
    if not automaton.graph.positions:
        return
    chosen = analysis.proposals.chosen()
    revisions = []
    for (start, end), evidence in automaton.captures(analysis.symbols, chosen):
        first = bisect_left(chosen, (start,))
        first -= first > 0 and chosen[first - 1][1] > start
        touched = [verdict.evidence for _, _, verdict in chosen[first : bisect_left(chosen, (end,))]]
        if evidence.authority < Authority.USER and any(earlier.authority >= Authority.USER for earlier in touched):
            continue
        if evidence.tag != SAME:
            revisions.append(((start, end), evidence))
        elif touched:
            revisions.append(((start, end), _with_tag(evidence, touched[0].tag)))
    analysis.proposals.add(revisions)


@lru_cache(maxsize=10_000)
def _with_tag(evidence: Evidence, tag: str) -> Evidence:
    return replace(evidence, tag=tag)
