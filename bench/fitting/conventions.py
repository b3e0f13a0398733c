"""Brings a corpus's labels to nomen's own guidelines, so that its habits are left to the rules of its scheme."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from bench.fitting.texts import Text
from nomen.core import features as f
from nomen.core.document import Span
from nomen.engine.analysis import Analysis

_SURE = 70
_PERSON = frozenset(["PRS/HUM"])
_TITLES = frozenset(["@title", "@occupation"])
_NOUNS = frozenset([f.COMMON, f.COMPOUND, f.NAME_COMPOUND])


def in_own_terms(text: Text, analysis: Analysis) -> Text:
    names, doubtful = dict(text.names), list(text.doubtful)
    for span in text.with_titles:
        if name := _without_titles(analysis, *analysis.tokens(*span)):
            names[analysis.characters(*name)] = _PERSON
            doubtful.remove(span)
    for (start, end), tags in _sure_proposals(analysis, text.departs_from):
        rivals = [span for span in names if span[0] < end and start < span[1]]
        # A name inside a longer one is no departure, and neither is one where the corpus has nothing.
        if rivals and all(start <= first and last <= end for first, last in rivals):
            for span in rivals:
                del names[span]
            names[start, end] = tags
    return replace(text, names=names, doubtful=doubtful)


def _sure_proposals(analysis: Analysis, trusted: Collection[str]) -> Iterator[tuple[Span, frozenset[str]]]:
    for span, proposals in analysis.proposals.by_span.items() if trusted else ():
        heard = (each for each in proposals if each.rule in trusted or (each.tag in trusted and each.strength >= _SURE))
        if tags := frozenset(each.tag for each in heard):
            yield analysis.characters(*span), tags


def _without_titles(analysis: Analysis, start: int, end: int) -> Span | None:
    """The tokens after the last title, if those are plainly a name and no more."""
    features = [symbol.features for symbol in analysis.symbols[start:end]]
    titles = max((place + 1 for place, own in enumerate(features[:-1]) if not _TITLES.isdisjoint(own)), default=0)
    if not (rest := features[titles:]):
        return None
    is_plain = all(f.CAPITAL in own for own in rest) and (len(rest) == 1 or _NOUNS.isdisjoint(rest[0]))
    proposals = analysis.proposals.by_span.get((start + titles, end), ())
    is_sure = any(each.tag in _PERSON and each.strength >= _SURE for each in proposals)
    return (start + titles, end) if is_plain or is_sure else None
