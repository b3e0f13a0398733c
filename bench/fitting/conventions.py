"""Brings a corpus's labels to nomen's own guidelines, so that its habits are left to the rules of its scheme."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from bench.fitting.texts import Text
from nomen.core import features as f
from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.engine.analysis import Analysis

_SURE = 70
_FAMOUS = 82
_PERSON = frozenset(["PRS/HUM"])
_TITLES = frozenset(["@title", "@occupation"])
_NOUNS = frozenset([f.COMMON, f.COMPOUND, f.NAME_COMPOUND])


def in_own_terms(text: Text, analysis: Analysis) -> Text:
    if text.corpus is None:
        return text
    names, doubtful = dict(text.names), list(text.doubtful)
    for span in text.with_titles:
        if name := _without_titles(analysis, *analysis.tokens(*span)):
            names[analysis.characters(*name)] = _PERSON
            doubtful.remove(span)
    doubtful += _famous_names(analysis) if text.corpus.overlooks else ()
    for (start, end), tags, is_by_rule in _sure_proposals(analysis, text.corpus.departs_from):
        rivals = [span for span in names if span[0] < end and start < span[1]]
        # The corpus has marked only a part of the name, or the same name with the noun that a rule found it by.
        is_wider = all(start <= first and last <= end for first, last in rivals)
        is_without_noun = is_by_rule and all(span[1] == end and tags <= names[span] for span in rivals)
        if not rivals:
            doubtful.append((start, end))
        elif is_wider or is_without_noun:
            for span in rivals:
                del names[span]
            names[start, end] = tags
    names = {
        span: _narrowed(tags, analysis.proposals.by_span.get(analysis.tokens(*span), ()))
        for span, tags in names.items()
    }
    return replace(text, names=names, doubtful=doubtful)


def _narrowed(tags: frozenset[str], proposals: Iterable[Evidence]) -> frozenset[str]:
    """An open label takes the subtype of sure evidence, which the few exact labels then cannot upset."""
    return tags.intersection(each.tag for each in proposals if each.strength >= _SURE) or tags


def _sure_proposals(analysis: Analysis, trusted: Collection[str]) -> Iterator[tuple[Span, frozenset[str], bool]]:
    """The longest come last, and so have the last word."""
    by_span = analysis.proposals.by_span if trusted else {}
    for span in sorted(by_span, key=lambda span: span[1] - span[0]):
        heard = [e for e in by_span[span] if e.rule in trusted or (e.tag in trusted and e.strength >= _SURE)]
        if heard:
            is_by_rule = any(each.method == "grammar" for each in heard)
            yield analysis.characters(*span), frozenset(each.tag for each in heard), is_by_rule


def _famous_names(analysis: Analysis) -> Iterator[Span]:
    """Where such a name is not marked, that says more of the annotator than of the name."""
    for (start, end), proposals in analysis.proposals.by_span.items():
        is_ordinary = end - start == 1 and f.COMMON in analysis.symbols[start].features
        if not is_ordinary and any(each.method == "gazetteer" and each.strength >= _FAMOUS for each in proposals):
            yield analysis.characters(start, end)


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
