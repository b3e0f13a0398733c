"""The sentences of an analysis, as the network reads them."""

from itertools import compress, count, pairwise

from nomen.core.document import Span
from nomen.engine.analysis import Analysis


def sentence_spans(analysis: Analysis) -> list[Span]:
    """Each sentence's first token, and the boundary after it."""
    boundary = analysis.words[0].text
    boundaries = compress(count(), (word.text == boundary for word in analysis.words))
    return [(before + 1, after) for before, after in pairwise(boundaries) if after > before + 1]


def words_of(analysis: Analysis, sentence: Span) -> list[str]:
    return [word.text for word in analysis.words[sentence[0] : sentence[1]]]
