"""What raw text shows of single words: which are ordinary, which are mostly names, and which are abbreviations."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from nomen.core import features as f
from nomen.core.document import Entity, Span
from nomen.core.schemes import NOT_NAMES
from nomen.lists.index import is_settled
from nomen.lists.lexicon import Lexicon
from nomen.text.keys import key_of, tidy
from nomen.text.lines import is_caseless
from nomen.text.segmenter import Segmenter

_FEWEST_DOCUMENTS = 2
_FEWEST_USES = 3
_WELL_LISTED = 65
_LONGEST_ABBREVIATION = 8
_NO_WORD = "0"


class Usage:
    """In how many documents each word stands in small letters, and with a capital that its place does not explain.

    Where every noun has a capital, that says nothing. A word outside a document's marked names then counts as small.
    """

    def __init__(self, segmenter: Segmenter, capital_nouns: bool) -> None:
        self._segmenter, self._capital_nouns = segmenter, capital_nouns
        self.small: Counter[str] = Counter()
        self.capital: Counter[str] = Counter()
        self.opening: Counter[str] = Counter()
        self.uses: Counter[str] = Counter()
        # Before a stop and a word in small letters, which no sentence's end explains.
        self.shortened: Counter[str] = Counter()

    def add(self, text: str, marked: Sequence[Entity] | None = None) -> None:
        """`marked` is None for raw text."""
        sentences = [
            spans for spans in self._segmenter.sentences(text) if not is_caseless(text[spans[0][0] : spans[-1][1]])
        ]
        tokens = [[text[start:end] for start, end in spans] for spans in sentences]
        self._count(_cased_by_names(text, sentences, marked) if self._capital_nouns else tokens)
        self._count_shortened(tokens)

    def _count(self, sentences: Iterable[list[str]]) -> None:
        small, capital, opening = (set[str]() for _ in range(3))
        for tokens in sentences:
            for before, word in pairwise([".", *map(tidy, tokens)]):
                if word.isalpha() and (word.islower() or word.istitle()):
                    self.uses[key := word.lower()] += 1
                    is_inside = before == "," or before[-1].isalnum()
                    (small if word.islower() else capital if is_inside else opening).add(key)
        self.small.update(small)
        self.capital.update(capital)
        self.opening.update(opening)

    def _count_shortened(self, sentences: list[list[str]]) -> None:
        shortened = set()
        for tokens, (following, *_) in pairwise([*sentences, ["."]]):
            # A unit after its number ends sentences as often as any word.
            is_cut = len(tokens) > 2 and tokens[-1] == "." and not tokens[-3][0].isdigit()
            if is_cut and not tokens[-2].isupper() and (following.islower() or following[0].isdigit()):
                shortened.add(key_of(tokens[-2]))
        self.shortened.update(shortened)


def _cased_by_names(text: str, sentences: list[list[Span]], marked: Sequence[Entity] | None) -> Iterator[list[str]]:
    """As if only names had capitals. A word in a longer name may be either, and so may any in raw text."""
    names = {(each.start, each.end) for each in marked or () if each.type and each.role not in NOT_NAMES}
    inside = {place for each in marked or () for place in range(each.start, each.end)}

    def cased(start: int, end: int) -> str:
        word = text[start:end]
        if (start, end) in names or not word[0].isupper():
            return word
        return _NO_WORD if marked is None or start in inside else word.lower()

    return ([cased(*span) for span in spans] for spans in sentences)


def word_classes(usage: Usage, lexicon: Lexicon) -> dict[str, list[str]]:
    """The lexicon has the other lists. An old spelling that leads to one of their words is left to do so."""
    classes: dict[str, list[str]] = {"common": [], "seldom_name": [], "mostly_name": [], "abbreviation": []}
    for key in sorted(usage.uses):
        listing = lexicon.get(key)
        if not is_settled(listing) and lexicon.respelt(lexicon.fold(key)):
            continue
        small, capital = usage.small[key], usage.capital[key]
        is_common = listing is not None and f.COMMON in listing.classes
        is_english = listing is not None and "@english" in listing.classes
        is_listed = listing is not None and bool(listing.readings)
        is_well_listed = listing is not None and listing.strength >= _WELL_LISTED
        is_attested = small >= _FEWEST_DOCUMENTS and usage.uses[key] >= _FEWEST_USES
        if (
            is_attested
            and small > 3 * capital
            and not is_common
            and not is_well_listed
            and not is_english
            and len(key) > 2
        ):
            classes["common"].append(key)
        if (is_listed or usage.opening[key] >= _FEWEST_DOCUMENTS) and small >= 10 * (capital + 0.5):
            classes["seldom_name"].append(key)
        if is_common and capital >= 2 * small + _FEWEST_DOCUMENTS:
            classes["mostly_name"].append(key)
        shortened = usage.shortened[key]
        if (
            not is_english
            and not (is_common and len(key) > _LONGEST_ABBREVIATION)
            and shortened >= 2 * _FEWEST_DOCUMENTS
            and shortened > 0.5 * (small + capital + usage.opening[key])
        ):
            classes["abbreviation"].append(key + ".")
    return classes
