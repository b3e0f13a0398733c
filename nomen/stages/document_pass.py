"""The document-centred pass: learns names from their clearest mentions, and tags the other mentions."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from nomen.analysis import Analysis
from nomen.decision import Verdict
from nomen.document import Span
from nomen.evidence import Evidence
from nomen.rules import features as f
from nomen.stages.variants import Variant, acronym_in_brackets, variants
from nomen.tags import NAME_TYPES
from nomen.word import Word

# Above a list's default for an ambiguous name, and below a clear context.
_STRONGEST = 88
# A repetition is a little less sure than the mention that it repeats.
_LOSS = 4
_MAX_NAME_WORDS = 8
_MAX_CARRIED_VARIANTS = 100_000


class _Teaching(NamedTuple):
    """What one mention teaches."""

    # Each variant, with how sure the mention is of it and what it proposes.
    variants: list[tuple[Variant, int, Evidence]]
    # For each key that begins a variant, the most words that can follow from it.
    openings: list[tuple[str, int]]


class Lessons:
    """What a document has taught."""

    def __init__(self) -> None:
        # For each variant, the surest teaching and the mention that it comes from.
        self.surest: dict[Variant, tuple[int, Evidence, Span]] = {}
        self.longest: dict[str, int] = {}

    def add(self, teaching: _Teaching, mention: Span) -> None:
        surest, longest = self.surest, self.longest
        for variant, sureness, evidence in teaching.variants:
            if variant not in surest or surest[variant][0] < sureness:
                surest[variant] = (sureness, evidence, mention)
        for key, length in teaching.openings:
            if key not in longest or longest[key] < length:
                longest[key] = length

    def carried(self) -> "Lessons":
        """For the next section, in which they have no mention. The first that were learned are kept."""
        lessons = Lessons()
        kept = islice(self.surest.items(), _MAX_CARRIED_VARIANTS)
        lessons.surest = {variant: (sureness, evidence, (0, 0)) for variant, (sureness, evidence, _) in kept}
        lessons.longest = dict(islice(self.longest.items(), 4 * _MAX_CARRIED_VARIANTS))
        return lessons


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
            if (stem := words[end - 1].stem) is not variant[-1]:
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
        if verdict.type not in NAME_TYPES or end - start > _MAX_NAME_WORDS:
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
def _taught_by(mention: "tuple[Verdict, *tuple[Word, ...]]", genitive: tuple[str, ...]) -> _Teaching | None:
    verdict, *words = mention
    # The lists will say the same of a listed word's other mentions, unless those pass for an ordinary word.
    if len(words) == 1 and verdict.evidence.method == "gazetteer" and f.COMMON not in words[0].symbol.features:
        return None
    return _teaching(verdict, list(variants(words, verdict.type)), genitive)


def _teaching(verdict: Verdict, forms: list[tuple[str, Variant]], genitive: tuple[str, ...]) -> _Teaching:
    strength = min(_STRONGEST, round(verdict.support) - _LOSS)
    sureness = strength + verdict.evidence.strength
    # A whole name says more about its own words than a longer name does.
    taught = [(form, sureness + (k != "part"), _evidence(verdict.evidence.tag, strength, k)) for k, form in forms]
    openings = {form[0] + ending: 1 for _, form in forms if len(form) == 1 for ending in genitive}
    for _, form in forms:
        openings[form[0]] = max(len(form), openings.get(form[0], 0))
    return _Teaching(taught, list(openings.items()))


@cache
def _evidence(tag: str, strength: int, kind: str) -> Evidence:
    return Evidence(tag, strength, "dca", f"document.{kind}", ground="document")
