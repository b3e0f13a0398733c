"""What raw text shows of single words: which are ordinary, which are mostly names, and which are abbreviations."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from nomen.core import features as f
from nomen.lists.index import is_settled
from nomen.lists.lexicon import Lexicon
from nomen.text.lines import is_caseless
from nomen.text.segmenter import Segmenter

_FEWEST_DOCUMENTS = 2
_FEWEST_USES = 3
_WELL_LISTED = 65


class Usage:
    """In how many documents each word stands in small letters, and with a capital that its place does not explain."""

    def __init__(self, segmenter: Segmenter, texts: Iterable[str]) -> None:
        self.small: Counter[str] = Counter()
        self.capital: Counter[str] = Counter()
        self.opening: Counter[str] = Counter()
        self.uses: Counter[str] = Counter()
        # Before a stop and a word in small letters, which no sentence's end explains.
        self.shortened: Counter[str] = Counter()
        for text in texts:
            self._count([[text[start:end] for start, end in tokens] for tokens in segmenter.sentences(text)])

    def _count(self, sentences: list[list[str]]) -> None:
        small, capital, opening, shortened = (set[str]() for _ in range(4))
        for tokens, (following, *_) in pairwise([*sentences, ["."]]):
            if is_caseless(" ".join(tokens)):
                continue
            for before, word in pairwise([".", *tokens]):
                if word.isalpha() and (word.islower() or word.istitle()):
                    self.uses[key := word.lower()] += 1
                    is_inside = before == "," or before[-1].isalnum()
                    (small if word.islower() else capital if is_inside else opening).add(key)
            # A unit after its number ends sentences as often as any word.
            is_cut = len(tokens) > 2 and tokens[-1] == "." and not tokens[-3][0].isdigit()
            if is_cut and not tokens[-2].isupper() and (following.islower() or following[0].isdigit()):
                shortened.add(tokens[-2].lower())
        self.small.update(small)
        self.capital.update(capital)
        self.opening.update(opening)
        self.shortened.update(shortened)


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
            and shortened >= 2 * _FEWEST_DOCUMENTS
            and shortened > 0.5 * (small + capital + usage.opening[key])
        ):
            classes["abbreviation"].append(key + ".")
    return classes
