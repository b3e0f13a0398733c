"""Ranks what nomen guessed or doubted in raw text by how many documents have it, for a labeller to settle."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from gazetteers.build.names import Name
from nomen.core import features as f
from nomen.core.tags import TAGS, is_name_type
from nomen.engine.analysis import Analysis
from nomen.engine.decision.verdict import Verdict
from nomen.tagger import Tagger

_NEAR_A_NAME = 15
_SURE_FROM = 90
_WELL_LISTED = 65
_USUAL_MEANING, _ONE_MEANING = 78, 42
_CONTEXTS = 2
_BEFORE, _AFTER = 32, 24


def ranked_doubts(tagger: Tagger, texts: Iterable[str], fewest: int = 1) -> Iterator[str]:
    """A line for each, with its contexts from different documents."""
    documents: Counter[str] = Counter()
    mentions: Counter[str] = Counter()
    contexts: dict[str, list[str]] = defaultdict(list)
    for text in texts:
        found = {}
        for start, end in _doubts(tagger.analyse(text)):
            name = " ".join(text[start:end].split())
            mentions[name] += 1
            found[name] = f"{text[max(start - _BEFORE, 0) : start]}_{text[end : end + _AFTER]}"
        documents.update(found.keys())
        for name, context in found.items():
            if len(contexts[name]) < _CONTEXTS:
                contexts[name].append(" ".join(context.split()))
    for name in sorted(documents, key=lambda name: (-documents[name], -mentions[name], name)):
        bases = (name.removesuffix(ending) for ending in tagger.language.genitive if name.endswith(ending))
        if documents[name] >= fewest and not any(base in documents for base in bases):
            yield "\t".join([name, *contexts[name]])


def settled(answers: Iterable[str]) -> tuple[list[Name], list[str]]:
    """The names, and the single words that are no names. A line is `name | TAG`, with `~` if it has other meanings."""
    names, no_names = [], []
    for line in answers:
        name, _, said = map(str.strip, line.rpartition("|"))
        tag = said.rstrip("~ ")
        if tag in TAGS and name:
            names.append(Name(name, tag, "", _ONE_MEANING if "~" in said else _USUAL_MEANING))
        elif tag == "-" and name and " " not in name:
            no_names.append(name.lower())
    return names, no_names


def _doubts(analysis: Analysis) -> Iterator[tuple[int, int]]:
    chosen = {(start, end): verdict for start, end, verdict in analysis.proposals.chosen()}
    taken = {token for span in chosen for token in range(*span)}
    near = {span: each for span, each in analysis.estimates.items() if taken.isdisjoint(range(*span))}
    for (start, end), verdict in (near | chosen).items():
        is_listed = any(
            each.method == "gazetteer" and each.strength >= _WELL_LISTED
            for each in analysis.proposals.by_span[start, end]
        )
        has_initials = any(f.INITIALS in symbol.features for symbol in analysis.symbols[start:end])
        if not (is_listed or has_initials) and _is_open(verdict, end - start):
            yield analysis.characters(start, end)


def _is_open(verdict: Verdict, words: int) -> bool:
    """A person's full name tells its type by itself."""
    is_plain = verdict.type == "PRS" and words > 1 and verdict.support >= _SURE_FROM
    return verdict.is_name and is_name_type(verdict.type) and verdict.support >= _NEAR_A_NAME and not is_plain
