"""Counts how a document's mentions of each name came to be tagged."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from nomen.core.document import Entity, Span
from nomen.core.tags import is_name_type
from nomen.engine.analysis import Analysis
from nomen.engine.explanation.records import Mentions
from nomen.engine.explanation.wording import kind_at, listed
from nomen.engine.stages.variants import name_of

# In place of a tag.
_UNTAGGED = "-"


def mentions_of(analysis: Analysis, entities: Sequence[Entity], spans: Sequence[Span]) -> list[Mentions]:
    """One for each entity. Mentions have the same words, in any letter case and with or without a genitive."""
    words = analysis.words
    names = [
        name_of(words, start, end) if start < end and is_name_type(entity.type) else None
        for entity, (start, end) in zip(entities, spans, strict=True)
    ]
    counts: dict[object, Counter[str]] = defaultdict(Counter)
    for name, entity in zip(names, entities, strict=True):
        counts[name][entity.tag] += 1
    taken = {token for span in spans for token in range(*span)}
    for start, end in analysis.proposals.by_span:
        is_free = start not in taken and analysis.symbols[start].is_name and taken.isdisjoint(range(start, end))
        if is_free and (name := name_of(words, start, end)) in counts:
            counts[name][_UNTAGGED] += 1
    return [
        _mentions(analysis, span, entity.tag, counts[name] if name else Counter([entity.tag]))
        for name, entity, span in zip(names, entities, spans, strict=True)
    ]


def _mentions(analysis: Analysis, span: Span, tag: str, counts: Counter[str]) -> Mentions:
    by_tag = {each: count for each, count in counts.most_common() if each != _UNTAGGED}
    found = Mentions(counts.total(), by_tag, counts[_UNTAGGED])
    kind = kind_at(analysis, span, tag)
    if counts[tag] < found.total:
        others = [f"{kind_at(analysis, span, each)} ({count})" for each, count in by_tag.items() if each != tag]
        others += [f"untagged ({found.untagged})"] if found.untagged else []
        found.sentence = f"It is {kind} in {counts[tag]} of {found.total} mentions, otherwise {listed(others, 'or')}."
    elif found.total > 1:
        found.sentence = f"It is {kind} in {'both' if found.total == 2 else f'all {found.total}'} mentions."
    return found
