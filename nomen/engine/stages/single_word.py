"""Proposes each listed word's defaults, where the word looks like a name."""

from nomen.engine.analysis import Analysis


def propose_single_names(analysis: Analysis) -> None:
    words, symbols = analysis.words, analysis.symbols
    names = [token for token in analysis.candidates if symbols[token].is_name]
    analysis.proposals.add([((token, token + 1), evidence) for token in names for evidence in words[token].evidence])
