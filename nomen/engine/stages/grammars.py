"""Proposes what the grammars capture. They see the listed names of several words as atoms."""

from nomen.engine.analysis import Analysis
from nomen.rules.automaton import Automaton


def propose_by_grammars(analysis: Analysis, automaton: Automaton) -> None:
    listed = analysis.seen["grammar"] = analysis.proposals.chosen()
    analysis.proposals.add(automaton.captures(analysis.symbols, listed))
