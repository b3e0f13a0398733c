"""The document-centred pass: pools the mentions of each name, and tells each span what the others came to."""

from collections.abc import Iterable
from functools import cache

from nomen.core import features as f
from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.core.tags import is_name_type
from nomen.engine.analysis import Analysis
from nomen.engine.decision.cues import Observation
from nomen.engine.decision.support import LEAST_SUPPORT
from nomen.engine.decision.verdict import Verdict
from nomen.engine.lessons import Lessons, Name, Pool, sureness
from nomen.engine.stages import document_cues as cues
from nomen.engine.stages.variants import acronym_in_brackets, name_of, parts_of

# Above a list's default for an ambiguous name, and below a clear context.
_STRONGEST = 88
# A repetition is a little less sure than the mention that it repeats.
_LOSS = 4
_MAX_NAME_WORDS = 8


def learn(sections: Iterable[Analysis]) -> Lessons:
    lessons = Lessons()
    for analysis in sections:
        _learn(analysis, lessons)
    return lessons


def _learn(analysis: Analysis, lessons: Lessons) -> None:
    words = analysis.words
    lessons.add_words({word.text for word in set(words)})
    for (start, end), verdict in _mentions(analysis).items():
        name = name_of(words, start, end)
        lessons.pool("repeat", name).add(verdict, (start, end))
        if verdict.support < LEAST_SUPPORT:
            continue
        lessons.tags[verdict.tag] += 1
        lessons.look_for(name)
        shorter = (
            [("part", part) for part in parts_of(tuple(words[start:end]), verdict.type)] if end - start > 1 else []
        )
        if words[end].key == "(" and acronym_in_brackets(words[end + 1 : end + 3], words[start:end]):
            shorter.append(("acronym", name_of(words, end + 1, end + 2)))
        for kind, part in shorter:
            lessons.pool(kind, part).add(verdict, (start, end))
            lessons.look_for(part)


def propose_from_document(analysis: Analysis, lessons: Lessons, *, is_whole: bool = True) -> None:
    """Unless the analysis `is_whole`, the lessons come from other sections too, whose mentions it cannot show."""
    words, symbols, estimates = analysis.words, analysis.symbols, analysis.estimates
    mentions, chosen = _mentions(analysis), analysis.proposals.chosen()
    spans = sorted(estimates.keys() | _further_mentions(analysis, lessons))
    topics = cues.topics_of(lessons.tags)
    found = []
    for span, beside in zip(spans, cues.neighbours(spans, chosen, words), strict=True):
        start, end = span
        name, own = name_of(words, start, end), estimates.get(span)
        observed: list[Observation] = [*beside, (cues.topic, topics, own.tag if own else "")]
        if words[start].key in lessons.words and f.CAPITAL in symbols[start].plain:
            observed.append((cues.in_small_letters, end - start > 1, f.START in symbols[start].plain))
        if end - start > 1:
            observed += _edge_words(lessons, name_of(words, start, start + 1), name[-1:])
        best = None
        for pool, counted in ((lessons.repeats.get(name), mentions.get(span)), (lessons.parts.get(name), None)):
            if pool and (said := _others(pool, counted)):
                mean, verdict, source = said
                if is_whole and pool.kind != "repeat" and source[0] <= start < end <= source[1] and pool.mentions == 1:
                    continue
                others = pool.mentions - bool(counted)
                observed.append(cues.pooled(pool.kind, verdict, others, mean, is_taught=source != span))
                if source != span and (best is None or sureness(best[0]) < sureness(verdict)):
                    best = verdict, source, pool.kind
        # A weak guess gains no evidence by being repeated.
        if best and best[0].support >= LEAST_SUPPORT and not (own and _knows_as_much(own, best[0])):
            found.append((span, _evidence(best[0].tag, min(_STRONGEST, best[0].support - _LOSS), best[2])))
            analysis.hopeless.discard(span)
            if is_whole:
                analysis.learned_from[span] = best[1], best[0].evidence
        analysis.observed[span] = (*analysis.observed.get(span, ()), *observed)
    analysis.proposals.add(found)


def _mentions(analysis: Analysis) -> dict[Span, Verdict]:
    """The names, and the spans that came near to being names where no name stands."""
    chosen = analysis.proposals.chosen()
    taken = {token for start, end, _ in chosen for token in range(start, end)}
    near = {span: verdict for span, verdict in analysis.estimates.items() if taken.isdisjoint(range(*span))}
    found = near | {(start, end): verdict for start, end, verdict in chosen}
    return {
        (start, end): verdict
        for (start, end), verdict in found.items()
        if verdict.is_name and is_name_type(verdict.type) and end - start <= _MAX_NAME_WORDS
    }


def _further_mentions(analysis: Analysis, lessons: Lessons) -> set[Span]:
    """The longest stretch at each place that spells a name of the document, in any letter case."""
    words, longest = analysis.words, lessons.longest
    found, covered = set(), 0
    for start in analysis.candidates:
        word = words[start]
        if start >= covered and (reach := longest.get(word.key) or longest.get(word.stem)):
            for end in range(min(start + reach, len(words) - 1), start, -1):
                name = name_of(words, start, end)
                pools = filter(None, (lessons.repeats.get(name), lessons.parts.get(name)))
                if any(max(pool.support.values()) >= LEAST_SUPPORT for pool in pools):
                    found.add((start, end))
                    covered = end
                    break
    return found


def _others(pool: Pool, own: Verdict | None) -> tuple[int, Verdict, Span] | None:
    """Of the type that the other mentions have most support for: its mean support, and the surest mention."""
    if not (others := pool.mentions - bool(own)):
        return None
    support = pool.support
    if own and own.type in support:
        support = support | {own.type: support[own.type] - own.support}
    type_ = max(support, key=support.__getitem__)
    return support[type_] // others, *pool.surest[type_]


def _edge_words(lessons: Lessons, *edges: Name) -> list[Observation]:
    """What a longer span's first and last word are, where they stand alone."""
    pools = zip(("first", "last"), map(lessons.repeats.get, edges), strict=True)
    return [
        (cues.alone, side, said[1].type, said[0] // 34)
        for side, pool in pools
        if pool and (said := _others(pool, None))
    ]


def _knows_as_much(own: Verdict, other: Verdict) -> bool:
    return own.tag == other.tag and own.support >= min(_STRONGEST, other.support - _LOSS)


@cache
def _evidence(tag: str, strength: int, kind: str) -> Evidence:
    return Evidence(tag, strength, "dca", f"document.{kind}", ground="document")
