"""The document-centred pass: pools the mentions of each name, and tells each span what the others came to."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from nomen.core import features as f
from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.core.schemes import NOT_NAMES
from nomen.core.tags import is_name_type, type_of
from nomen.engine.analysis import Analysis
from nomen.engine.decision.cues import Observation
from nomen.engine.decision.support import LEAST_SUPPORT, strongest_first
from nomen.engine.decision.verdict import Verdict
from nomen.engine.grouping import FEWEST_INITIALS, MAX_NAME_WORDS, Name
from nomen.engine.lessons import Lessons, Pool, is_by_context, sureness
from nomen.engine.stages import document_cues as cues
from nomen.engine.stages.variants import acronym_in_brackets, acronyms_of, name_of, parts_of
from nomen.engine.word import Word
from nomen.rules.symbols import Symbol

# Above a list's default for an ambiguous name, and below a clear context.
_STRONGEST = 88
# A repetition is a little less sure than the mention that it repeats.
_LOSS = 4
_STEP = 4
_CLEAR_CONTEXT = 65
_FAIR_CONTEXT = 55
_FEW_MENTIONS = 8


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
        pool = lessons.pool(name)
        pool.add(verdict, (start, end))
        if context := _context_of(analysis.proposals.by_span[start, end]):
            pool.contexts.append(context)
        if verdict.support < LEAST_SUPPORT:
            continue
        lessons.tags[verdict.tag] += 1
        lessons.look_for(name)
        if end - start > 1:
            lessons.group(parts_of(tuple(words[start:end]), verdict.type), "part", verdict, (start, end))
        if words[end].key == "(" and acronym_in_brackets(words[end + 1 : end + 3], words[start:end]):
            lessons.group([name_of(words, end + 1, end + 2)], "acronym", verdict, (start, end))
        elif end - start >= FEWEST_INITIALS and verdict.type == "ORG":
            lessons.group(acronyms_of(words[start:end], lessons.words), "acronym", verdict, (start, end))


def propose_from_document(analysis: Analysis, lessons: Lessons, *, is_whole: bool = True) -> None:
    """Unless the analysis `is_whole`, the lessons come from other sections too, whose mentions it cannot show."""
    words, symbols, estimates, mentions = analysis.words, analysis.symbols, analysis.estimates, _mentions(analysis)
    names = {span for span, verdict in estimates.items() if is_name_type(verdict.type)}
    spans = sorted(names | _further_mentions(analysis, lessons))
    topics, found = cues.topics_of(lessons.tags), []
    chosen = analysis.proposals.chosen()
    lengths = {token: end - start for start, end, _ in chosen if end - start > 1 for token in range(start, end)}
    for span, observed in zip(spans, cues.neighbours(spans, chosen, words), strict=True):
        start, end = span
        own = estimates.get(span)
        observed.append((cues.topic, topics))
        if words[start].key in lessons.words and f.CAPITAL in symbols[start].plain:
            observed.append((cues.in_small_letters, end - start > 1, f.START in symbols[start].plain))
        name = name_of(words, start, end)
        if end - start > 1:
            observed += _edge_words(lessons, name_of(words, start, start + 1), name[-1:])
        # What the text has said of a name tells its type, and is no reason to break up a longer one.
        teacher, is_part = None, lengths.get(start, 0) > end - start
        for pool, counted in ((lessons.repeats.get(name), mentions.get(span)), (lessons.of_longer_names(name), None)):
            if pool is None or not (others := pool.mentions - (counted is not None)):
                continue
            mean, verdict, source = pool.nearest(start) if is_whole and pool.bearers else pool.without(counted)
            if introduction := not is_part and _introduction(pool, own, analysis.proposals.by_span.get(span, ())):
                verdict, source = introduction
                mean = verdict.support
                observed.append((cues.introduced, verdict.tag))
            elif not is_part and (tag := pool.usual_context()) and type_of(tag) != verdict.type:
                # The same misleading ending or list entry in every mention is one witness, and their contexts are many.
                observed.append((cues.introduced, tag))
                continue
            is_here = is_whole and source[0] <= start < end <= source[1]
            if not (is_here and others == 1 and pool.kind != "repeat"):
                observed.append(cues.pooled(pool.kind, verdict, others, mean, is_taught=not is_here))
            if not is_here and (introduction or teacher is None or sureness(teacher[0]) < sureness(verdict)):
                teacher = verdict, source, pool.kind
        # A weak guess gains no evidence by being repeated.
        if teacher and teacher[0].support >= LEAST_SUPPORT and not (own and _knows_as_much(own, teacher[0])):
            verdict, source, kind = teacher
            found.append((span, _evidence(verdict.tag, _strength(verdict), kind)))
            analysis.hopeless.discard(span)
            if is_whole:
                analysis.learned_from[span] = source, verdict.evidence
        analysis.observed[span] = (*analysis.observed.get(span, ()), *observed)
    analysis.proposals.add(found)


def _mentions(analysis: Analysis) -> dict[Span, Verdict]:
    """The names, and the spans that came near to being names where no name stands."""
    if analysis.mentions is None:
        found = {(start, end): verdict for start, end, verdict in analysis.proposals.chosen()}
        taken = {token for span in found for token in range(*span)}
        near = analysis.estimates.keys() - found.keys()
        found |= {span: analysis.estimates[span] for span in sorted(near) if taken.isdisjoint(range(*span))}
        analysis.mentions = {
            span: verdict
            for span, verdict in found.items()
            if verdict.is_name and is_name_type(verdict.type) and span[1] - span[0] <= MAX_NAME_WORDS
            if verdict.evidence.role not in NOT_NAMES
        }
    return analysis.mentions


def _further_mentions(analysis: Analysis, lessons: Lessons) -> set[Span]:
    """The longest stretch at each place that spells a name of the document, in any letter case."""
    words, longest = analysis.words, lessons.longest
    found, covered = set(), 0
    for start in analysis.candidates:
        word = words[start]
        if start >= covered and (reach := longest.get(word.key) or longest.get(word.stem)):
            for end in range(min(start + reach, len(words) - 1), start, -1):
                if name_of(words, start, end) in lessons.sought:
                    if end - start > 1 or not _passes_for_ordinary(analysis.symbols[start], word, lessons):
                        found.add((start, end))
                    covered = end
                    break
    return found


@lru_cache(maxsize=20_000)
def _context_of(proposals: tuple[Evidence, ...]) -> str:
    """The tag that the words around a mention speak for most strongly, if any does so fairly."""
    around = [each for each in proposals if is_by_context(each, _FAIR_CONTEXT)]
    return strongest_first(around)[0].tag if around else ""


def _introduction(pool: Pool, own: Verdict | None, proposals: tuple[Evidence, ...]) -> tuple[Verdict, Span] | None:
    """What the text has said of a name holds where it says nothing else, unless many mentions speak against it."""
    if len(pool.introductions) != 1 or any(is_by_context(each, _CLEAR_CONTEXT) for each in proposals):
        return None
    [(verdict, source)] = pool.introductions.values()
    if own and own.tag == verdict.tag:
        return None
    is_outnumbered = pool.mentions > _FEW_MENTIONS and pool.without(None)[1].type != verdict.type
    return None if is_outnumbered else (verdict, source)


def _passes_for_ordinary(symbol: Symbol, word: Word, lessons: Lessons) -> bool:
    """Its capital says nothing here, and the document uses it as an ordinary word."""
    return not symbol.is_name and f.COMMON in symbol.plain and word.key in lessons.words


def _edge_words(lessons: Lessons, first: Name, last: Name) -> Iterator[Observation]:
    """What a longer span's first and last word are, where they stand alone."""
    for side, name in (("first", first), ("last", last)):
        if pool := lessons.repeats.get(name):
            mean, verdict, _ = pool.without(None)
            yield cues.alone, side, verdict.type, min(mean // 34, 2)


def _strength(teacher: Verdict) -> int:
    """In steps, so that few kinds of evidence come of it."""
    return min(_STRONGEST, (teacher.support - _LOSS) // _STEP * _STEP)


def _knows_as_much(own: Verdict, teacher: Verdict) -> bool:
    return own.tag == teacher.tag and own.support >= _strength(teacher)


@cache
def _evidence(tag: str, strength: int, kind: str) -> Evidence:
    return Evidence(tag, strength, "dca", f"document.{kind}", ground="document").shared()
