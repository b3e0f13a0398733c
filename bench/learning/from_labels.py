"""The names of the labelled documents as list entries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from bench.labelling.gold import TIMES
from bench.labelling.passages import Passage
from bench.learning.layers import with_lists
from gazetteers.build.list_file import Credit, write_names
from gazetteers.build.names import Name
from nomen.core.tags import type_of
from nomen.lists.index import ListIndex
from nomen.lists.loading import Lists
from nomen.text.language import Language

LABELLED_NAMES = "labelled-names.txt"
CREDIT = Credit(
    "model-labelled in the text that gazetteers/README.md names",
    "Apache-2.0",
    "python -m bench.learning",
    "names that a model has labelled as such in other texts",
)
_LONGEST = 60
_WELL_KNOWN = 85
# By how many documents have the name.
_STRENGTHS = (60, 75, 80)


def write_labelled_names(path: Path, passages: Iterable[Passage], language: Language) -> None:
    """Only the unlabelled corpora give names, and not those that are gold of their own."""
    index = Lists(with_lists(language.code, left_out=(LABELLED_NAMES,))).indexes[0]
    names = labelled_names((each for each in passages if ".jsonl" in each.source), language)
    write_names(path, CREDIT, (name for name in names if not _is_better_known(name, index)))


def _is_better_known(name: Name, index: ListIndex) -> bool:
    """That one text has a Toyota as a car says nothing new of the name."""
    listing = index.get(name.text.lower()) or index.phrase(name.text.lower())
    known = (
        {each.evidence.type for each in listing.readings if each.evidence.strength >= _WELL_KNOWN} if listing else ()
    )
    return bool(known) and type_of(name.tag) not in known


def labelled_names(passages: Iterable[Passage], language: Language) -> list[Name]:
    """A private person is never listed in full, so people are listed by the single words of their names."""
    documents: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for passage in passages:
        for name, tag in set(_entries(passage, language)):
            documents[name][tag] += 1
    names = []
    for name, tags in documents.items():
        for tag, count in tags.items():
            strength = _STRENGTHS[min(count, len(_STRENGTHS)) - 1] * count // tags.total() // 5 * 5
            if strength >= 20 and (count > 1 or not name.islower()):
                names.append(Name(name, tag, "", strength))
    return names


def _entries(passage: Passage, language: Language) -> Iterator[tuple[str, str]]:
    text = passage.text()
    mentions = [(" ".join(text[start:end].split()), tag) for start, end, tag, _, _ in passage.mentions]
    written = {name for name, _ in mentions}
    for name, tag in mentions:
        for ending in language.genitive:
            if name.endswith(ending) and (name.removesuffix(ending) in written or not ending.isalpha()):
                name = name.removesuffix(ending)
                break
        if tag == "PRS/HUM":
            yield from ((word, tag) for word in name.split() if word.istitle() and word.isalpha() and len(word) > 3)
        elif not tag.startswith(TIMES) and 2 < len(name) <= _LONGEST and name[0].isalnum() and not name.isdigit():
            # A house number would tell where someone lives.
            yield name.rstrip("0123456789 ") if tag == "LOC/STR" else name, tag
