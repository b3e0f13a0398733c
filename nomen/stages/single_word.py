"""Proposes each listed word's defaults, where the word looks like a name."""

from itertools import compress, count
from operator import attrgetter

from nomen.analysis import Analysis

_is_name = attrgetter("is_name")


def propose_single_names(analysis: Analysis) -> None:
    words = analysis.words
    names = compress(count(), map(_is_name, analysis.symbols))
    analysis.proposals.add([((token, token + 1), evidence) for token in names for evidence in words[token].evidence])
