"""The document-centred pass: learns names from their clearest mentions, and tags the other mentions."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count

from nomen.analysis import Analysis
from nomen.decision import Verdict
from nomen.document import Span
from nomen.evidence import Evidence
from nomen.rules import features as f
from nomen.tags import NAME_TYPES

# Above a list's default for an ambiguous name, and below a clear context.
STRONGEST = 88
# A repetition is a little less sure than the mention that it repeats.
_LOSS = 4
_MAX_NAME_WORDS = 8
_MAX_ACRONYM_LETTERS = 8

# The keys of a variant's words.
Variant = tuple[str, ...]
# How sure its source was, what it proposes, and the mention that it comes from.
Lesson = tuple[int, Evidence, Span]


def propose_from_document(analysis: Analysis, genitive: Sequence[str]) -> None:
    lessons = _learn(analysis)
    if not lessons:
        return
    longest: dict[str, int] = {}
    for variant in lessons:
        longest[variant[0]] = max(len(variant), longest.get(variant[0], 0))
    longest = {key + ending: 1 for key in longest for ending in genitive} | longest

    keys, words = analysis.keys, analysis.words
    standing = {(start, end): verdict for start, end, verdict in analysis.proposals.chosen()}
    ends = {start: end for start, end in standing}
    found = []
    plain_words: set[str] = set()
    covered = 0
    for start in compress(count(), map(longest.__contains__, keys)):
        features = analysis.symbols[start].features
        if start < covered or f.MENTION not in features:
            continue
        for end in range(min(start + longest[keys[start]], len(keys) - 1), start, -1):
            variant = tuple(keys[start:end])
            lesson = lessons.get(variant)
            if (inflected := lessons.get((*variant[:-1], words[end - 1].stem))) and inflected[0] > (lesson or [0])[0]:
                lesson = inflected
            if lesson is None:
                continue
            if end - start == 1 and f.NAME not in features and f.COMMON in features:
                # Its capital says nothing here, so the document must not use it as an ordinary word.
                plain_words = plain_words or {word.text for word in set(words)}
                if keys[start] in plain_words:
                    break
            _, evidence, source = lesson
            covered = end
            if source[0] <= start < source[1] <= ends.get(source[0], 0) and end - start < source[1] - source[0]:
                break
            if source != (start, end) and not _agrees(standing.get((start, end)), evidence):
                found.append(((start, end), evidence))
                analysis.learned_from[start, end] = source
            break
    analysis.proposals.add(found)


def _agrees(verdict: Verdict | None, evidence: Evidence) -> bool:
    return verdict is not None and verdict.evidence.tag == evidence.tag and verdict.support >= evidence.strength


def _learn(analysis: Analysis) -> dict[Variant, Lesson]:
    lessons: dict[Variant, Lesson] = {}
    keys, words = analysis.keys, analysis.words
    seen = set()
    for start, end, verdict in analysis.proposals.chosen():
        if verdict.type not in NAME_TYPES or end - start > _MAX_NAME_WORDS:
            continue
        has_bracket = keys[end] == "("
        if end - start == 1 and verdict.evidence.method == "gazetteer" and not has_bracket:
            # The lists will say the same of its other mentions, unless those pass for an ordinary word.
            if f.COMMON not in words[start].symbol.features:
                continue
        mention = (verdict, *keys[start:end])
        if mention in seen and not has_bracket:
            continue
        seen.add(mention)
        strength = min(STRONGEST, round(verdict.support) - _LOSS)
        sureness = strength + verdict.evidence.strength
        for kind, variant in _variants(analysis, start, end, verdict.type):
            # A whole name says more about its own words than a longer name does.
            rank = sureness + (kind != "part")
            if variant not in lessons or lessons[variant][0] < rank:
                lessons[variant] = (rank, _evidence(verdict.evidence.tag, strength, kind), (start, end))
    return lessons


def _variants(analysis: Analysis, start: int, end: int, type_: str) -> Iterator[tuple[str, Variant]]:
    words = analysis.words[start:end]
    name = tuple(analysis.keys[start:end])
    last = words[-1]
    forms = [name]
    if last.stem != last.key and (f.GENITIVE in last.symbol.features or not last.evidence):
        forms.append((*name[:-1], last.stem))
    if acronym := _acronym(analysis, end, name):
        yield "acronym", (acronym,)
    for form in forms:
        yield "repeat", form
    if len(name) == 1 or type_ not in ("PRS", "ORG", "OBJ"):
        return

    stands_alone = [f.SHORT_FORM in symbol.features for symbol in analysis.symbols[start:end]]
    for first, after in _parts(len(name), type_):
        if type_ == "PRS":
            is_telling = stands_alone[after - 1]
        else:
            # Stockholms universitet must not make Stockholm an organisation.
            is_telling = any(
                stands_alone[place]
                and f.COMMON not in words[place].symbol.features
                and not _is_known_as_other(words[place].evidence, type_)
                for place in range(first, after)
            )
        if is_telling and (after - first == 1 or analysis.symbols[start + after - 1].is_name):
            for form in forms if after == len(name) else forms[:1]:
                yield "part", form[first:after]


@cache
def _parts(length: int, type_: str) -> list[Span]:
    """A person goes by any stretch of the name, and other things by its beginning."""
    firsts = range(length) if type_ == "PRS" else [0]
    return [(a, b) for a in firsts for b in range(a + 1, length + 1) if b - a < length]


def _is_known_as_other(listed: tuple[Evidence, ...], type_: str) -> bool:
    return bool(listed) and listed[0].type != type_ and listed[0].strength >= 60


def _acronym(analysis: Analysis, bracket: int, name: Variant) -> str | None:
    """The capitals in brackets after a name, if they are taken from it in order."""
    if analysis.keys[bracket : bracket + 3 : 2] != ["(", ")"]:
        return None
    word = analysis.words[bracket + 1]
    if not 2 <= sum(map(str.isupper, word.text)) <= len(word.text) <= _MAX_ACRONYM_LETTERS:
        return None
    letters = iter("".join(name))
    is_taken = all(letter in letters for letter in filter(str.isalpha, word.key))
    return word.key if is_taken and any(part[0] == word.key[0] for part in name) else None


@cache
def _evidence(tag: str, strength: int, kind: str) -> Evidence:
    return Evidence(tag, strength, "dca", f"document.{kind}", ground="document")
