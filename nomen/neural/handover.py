"""Chooses the sentences that go to the network."""

from bisect import bisect_right
from itertools import compress, count
from operator import attrgetter

from nomen.core import features as f
from nomen.core.document import Span
from nomen.core.tags import is_name_type
from nomen.engine.analysis import Analysis
from nomen.neural.sentences import sentence_spans

EVERY_SENTENCE = 100
USUAL = 90
# A head of the scheme's own knows conventions that the rules' support says nothing about.
USUAL_FOR_A_SCHEME = 99

_is_name = attrgetter("is_name")


def doubtful_sentences(analysis: Analysis, least_support: int) -> list[Span]:
    """Those with a name that has less support, with a word that looks like a name and is in none, or with no case."""
    sentences = sentence_spans(analysis)
    if least_support >= EVERY_SENTENCE:
        return sentences
    symbols = analysis.symbols
    explained = bytearray(len(symbols))
    doubts = []
    for start, end, verdict in analysis.proposals.chosen():
        explained[start:end] = b"\1" * (end - start)
        if verdict.support < least_support and is_name_type(verdict.type) and not verdict.evidence.authority:
            doubts.append(start)
    doubts += (token for token in compress(count(), map(_is_name, symbols)) if not explained[token])
    doubts += (start for start, _ in sentences if f.CASELESS in symbols[start].features)
    starts = [start for start, _ in sentences]
    return [sentences[place] for place in sorted({bisect_right(starts, token) - 1 for token in doubts})]
