"""Chooses the text that goes to the network."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, compress, count
from operator import attrgetter

from nomen.core import features as f
from nomen.core.document import Span
from nomen.core.tags import is_name_type
from nomen.engine.analysis import Analysis
from nomen.engine.grouping import Name
from nomen.engine.stages.variants import name_of
from nomen.neural.sentences import sentence_spans

EVERY_SENTENCE = 100
USUAL = 80
# From here on, a word that looks like a name is asked about even if the rules have dismissed it.
THOROUGH = 90
# A head of the scheme's own knows conventions that the rules' support says nothing about.
USUAL_FOR_A_SCHEME = 99
# A span with this support is in doubt, though it is no name so far.
_NEAR_MISS = 10
_DISMISSED_BELOW = 5
_MENTIONS = 2
_WORDS_BEFORE, _WORDS_AFTER = 4, 3

_is_name = attrgetter("is_name")


@dataclass
class Questions:
    # Sentences or parts of them, in text order. None overlaps another.
    excerpts: list[Span]
    # For a name with many doubtful mentions, those that are asked about and those that are not.
    repeats: list[tuple[list[Span], list[Span]]] = field(default_factory=list)


def questions_for(analysis: Analysis, least_support: int, *, whole_sentences: bool) -> Questions:
    """A few mentions of each doubtful name with the words around them, and the sentences with no case to go by."""
    sentences = sentence_spans(analysis)
    if least_support >= EVERY_SENTENCE:
        return Questions(sentences)
    starts = [start for start, _ in sentences]
    caseless = [sentence for sentence in sentences if f.CASELESS in analysis.symbols[sentence[0]].features]
    doubts = _doubts(analysis, least_support)
    if whole_sentences:
        return Questions(sorted({*caseless, *(sentences[bisect_right(starts, start) - 1] for start, _ in doubts)}))

    mentions: dict[Name, list[Span]] = defaultdict(list)
    for doubt in doubts:
        mentions[name_of(analysis.words, *doubt)].append(doubt)
    excerpts, repeats = caseless, []
    for spans in mentions.values():
        # Spread over the document.
        asked = spans[:: -(-len(spans) // _MENTIONS)] if len(spans) > 2 * _MENTIONS else spans[:_MENTIONS]
        for start, end in asked:
            first, after = sentences[bisect_right(starts, start) - 1]
            excerpts.append((max(first, start - _WORDS_BEFORE), min(after, end + _WORDS_AFTER)))
        if len(asked) < len(spans):
            repeats.append((asked, [span for span in spans if span not in asked]))
    # An excerpt takes in the whole of any span that it would cut.
    read = {token for excerpt in excerpts for token in range(*excerpt)}
    cut = [span for span in analysis.estimates if not read.isdisjoint(range(*span))]
    return Questions(_merged([*excerpts, *cut]), repeats)


def _doubts(analysis: Analysis, least_support: int) -> list[Span]:
    """The stretches that have a name with less support, or a word that looks like a name and is in none."""
    explained = bytearray(len(analysis.symbols))
    doubtful = set()
    for start, end, verdict in analysis.proposals.chosen():
        explained[start:end] = b"\1" * (end - start)
        if verdict.support < least_support and is_name_type(verdict.type) and not verdict.evidence.authority:
            doubtful.add((start, end))
    for token in _dismissed(analysis) if least_support < THOROUGH else ():
        explained[token] = True
    looking_like_names = compress(count(), map(_is_name, analysis.symbols))
    doubtful.update((token, token + 1) for token in looking_like_names if not explained[token])
    for span, verdict in analysis.estimates.items():
        if _NEAR_MISS <= verdict.support < least_support and verdict.is_name and is_name_type(verdict.type):
            doubtful.add(span)
    return _merged(doubtful)


def _dismissed(analysis: Analysis) -> set[int]:
    """The tokens that the rules have weighed, and found next to nothing for."""
    estimates = analysis.estimates
    weighed = {token for span in chain(analysis.hopeless, estimates) for token in range(*span)}
    return weighed.difference(*(range(*span) for span in estimates if estimates[span].support >= _DISMISSED_BELOW))


def _merged(spans: Iterable[Span]) -> list[Span]:
    """Those that overlap or touch become one."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged
