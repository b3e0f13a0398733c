"""Proposes each listed word's defaults, where the word looks like a name or a list has it in small letters."""

from nomen.core.features import LISTED_SMALL
from nomen.engine.analysis import Analysis


def propose_single_names(analysis: Analysis) -> None:
    words, symbols = analysis.words, analysis.symbols
    names = [token for token in analysis.candidates if symbols[token].is_name or LISTED_SMALL in symbols[token].plain]
    analysis.proposals.add([((token, token + 1), evidence) for token in names for evidence in words[token].evidence])
