"""The document-centred pass: learns names from their clearest mentions, and tags the other mentions."""

from collections.abc import Sequence
from functools import cache, lru_cache

from nomen.core import features as f
from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.core.tags import is_name_type
from nomen.engine.analysis import Analysis
from nomen.engine.decision import Verdict
from nomen.engine.lessons import Lessons, Teaching, Variant
from nomen.engine.stages.variants import acronym_in_brackets, variants
from nomen.engine.word import Word

# Above a list's default for an ambiguous name, and below a clear context.
_STRONGEST = 88
# A repetition is a little less sure than the mention that it repeats.
_LOSS = 4
_MAX_NAME_WORDS = 8


def propose_from_document(analysis: Analysis, genitive: Sequence[str]) -> None:
    lessons, settled = _learn(analysis, tuple(genitive))
    if not lessons.surest:
        return
    words, surest, longest = analysis.words, lessons.surest, lessons.longest
    found = []
    plain_words: set[str] = set()
    covered = 0
    for start in [token for token in analysis.candidates if words[token].key in longest]:
        key, features = words[start].key, analysis.symbols[start].features
        if start < covered or f.MENTION not in features:
            continue
        for end in range(min(start + longest[key], len(words) - 1), start, -1):
            variant = (key,) if end - start == 1 else tuple([word.key for word in words[start:end]])
            lesson = surest.get(variant)
            if (stem := words[end - 1].stem) != variant[-1]:
                inflected = surest.get((*variant[:-1], stem))
                if inflected and (lesson is None or lesson[0] < inflected[0]):
                    lesson = inflected
            if lesson is None:
                continue
            if end - start == 1 and f.NAME not in features and f.COMMON in features:
                # Its capital says nothing here, so the document must not use it as an ordinary word.
                plain_words = plain_words or {word.text for word in set(words)}
                if key in plain_words:
                    break
            _, evidence, source = lesson
            covered = end
            verdict = settled.get((start, end))
            is_agreed = verdict and verdict.evidence.tag == evidence.tag and verdict.support >= evidence.strength
            if not is_agreed and not source[0] <= start < end <= source[1]:
                found.append(((start, end), evidence))
                analysis.learned_from[start, end] = source
            break
    analysis.proposals.add(found)


def _learn(analysis: Analysis, genitive: tuple[str, ...]) -> tuple[Lessons, dict[Span, Verdict]]:
    """The lessons, and the names as they stand."""
    lessons = analysis.lessons = analysis.earlier_lessons.carried() if analysis.earlier_lessons else Lessons()
    settled = {}
    words = analysis.words
    seen = set()
    for start, end, verdict in analysis.proposals.chosen():
        if not is_name_type(verdict.type) or end - start > _MAX_NAME_WORDS:
            continue
        settled[start, end] = verdict
        if words[end].key == "(" and (acronym := acronym_in_brackets(words[end + 1 : end + 3], words[start:end])):
            lessons.add(_teaching(verdict, [("acronym", (acronym,))], genitive), (start, end))
        mention = (verdict, *words[start:end])
        if mention not in seen:
            seen.add(mention)
            if teaching := _taught_by(mention, genitive):
                lessons.add(teaching, (start, end))
    return lessons, settled


@lru_cache(maxsize=20_000)
def _taught_by(mention: "tuple[Verdict, *tuple[Word, ...]]", genitive: tuple[str, ...]) -> Teaching | None:
    verdict, *words = mention
    # The lists will say the same of a listed word's other mentions, unless those pass for an ordinary word.
    if len(words) == 1 and verdict.evidence.method == "gazetteer" and f.COMMON not in words[0].symbol.features:
        return None
    return _teaching(verdict, list(variants(words, verdict.type)), genitive)


def _teaching(verdict: Verdict, forms: list[tuple[str, Variant]], genitive: tuple[str, ...]) -> Teaching:
    strength = min(_STRONGEST, round(verdict.support) - _LOSS)
    sureness = strength + verdict.evidence.strength
    # A whole name says more about its own words than a longer name does.
    taught = [(form, sureness + (k != "part"), _evidence(verdict.evidence.tag, strength, k)) for k, form in forms]
    openings = {form[0] + ending: 1 for _, form in forms if len(form) == 1 for ending in genitive}
    for _, form in forms:
        openings[form[0]] = max(len(form), openings.get(form[0], 0))
    return Teaching(taught, list(openings.items()))


@cache
def _evidence(tag: str, strength: int, kind: str) -> Evidence:
    return Evidence(tag, strength, "dca", f"document.{kind}", ground="document")
