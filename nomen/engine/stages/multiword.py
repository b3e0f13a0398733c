"""Proposes the listed names of several words, found by Aho-Corasick."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, product
from operator import attrgetter

from nomen.core import features as f
from nomen.core.document import Span
from nomen.core.evidence import Authority
from nomen.engine.analysis import Analysis
from nomen.engine.word import Word
from nomen.lists.index import ListIndex, Listing, Reading
from nomen.rules.symbols import Symbol
from nomen.text.tokens import DASHES

# In a caseless line, a name made of ordinary words alone must be this strong.
_STRONG_ENOUGH_WITHOUT_CASE = 85
_USUAL = frozenset([f.COMMON, f.SIGN, f.FUNCTION_WORD])
_key_and_stem = attrgetter("key", "stem")
_written = attrgetter("written")


def propose_multiword_names(analysis: Analysis, indexes: Sequence[ListIndex]) -> None:
    words = analysis.words
    stretches = []
    for first in [token for token, word in enumerate(words) if word.seconds]:
        seconds, second = words[first].seconds or {}, words[first + 1]
        keys = (second.key, second.stem, "", *second.written) if second.written else (second.key, second.stem, "")
        if not seconds.keys().isdisjoint(keys):
            stretches.append((first, min(first + max([seconds.get(key, 0) for key in keys]), len(words))))
    # A word that was respelt to match a single entry may stand in a longer one as it is written.
    respelt = [(first, after) for first, after in stretches if any(map(_written, words[first:after]))]
    found = chain(
        _matches(words, stretches, indexes, _key_and_stem),
        _matches(words, respelt, indexes, lambda word: word.written or _key_and_stem(word)),
        _across_dashes(analysis, indexes),
    )
    analysis.proposals.add(
        [
            (span, reading.evidence)
            for span, listing in dict.fromkeys(found)
            for reading in listing.readings
            if _fits_case(reading, analysis.symbols[span[0] : span[1]])
        ]
    )


def _matches(
    words: list[Word], stretches: list[Span], indexes: Sequence[ListIndex], forms: Callable[[Word], tuple[str, str]]
) -> Iterator[tuple[Span, Listing]]:
    """Only the stretches that begin as some phrase does are searched. A boundary token keeps them apart."""
    tokens: list[int] = []
    places = []
    searched = 0
    for first, after in stretches:
        if first > searched:
            tokens.append(0)
            searched = first
        places.append((len(tokens) + first - searched, len(tokens) + after - searched))
        tokens += range(searched, after)
        searched = max(searched, after)
    if not tokens:
        return
    spaced = [" " + forms(words[token])[0] for token in tokens]
    keys, edges = "".join(spaced), list(accumulate(map(len, spaced), initial=0))
    for index in indexes:
        for last_character, number in index.multiword.find(keys, [(edges[a] + 1, edges[b]) for a, b in places]):
            place = bisect_right(edges, last_character)
            last = tokens[place - 1]
            key, stem = forms(words[last])
            # What is left of the last word must be nothing, or its genitive ending.
            if edges[place] - last_character - 1 in (0, len(key) - len(stem)):
                listing = index.listings[number]
                yield (last + 1 - listing.words, last + 1), listing


def _across_dashes(analysis: Analysis, indexes: Sequence[ListIndex]) -> Iterator[tuple[Span, Listing]]:
    """A listed name with a hyphen, where the text has a dash or spaces: Baden - Württemberg."""
    words = analysis.words
    for first in analysis.candidates:
        if words[first + 1].key in DASHES and words[first + 2].text[0].isupper():
            for index, last in product(indexes, dict.fromkeys(_key_and_stem(words[first + 2]))):
                if listing := index.get(f"{words[first].key}-{last}"):
                    yield (first, first + 3), listing


def _is_unusual(symbol: Symbol) -> bool:
    return _USUAL.isdisjoint(symbol.plain)


def _fits_case(reading: Reading, symbols: list[Symbol]) -> bool:
    """An entry's capitals may be missing only where that leaves no doubt."""
    if reading.evidence.authority is Authority.USER and any(map(_is_unusual, symbols)):
        return True
    if f.CASELESS in symbols[0].features:
        is_strong = reading.evidence.strength >= _STRONG_ENOUGH_WITHOUT_CASE
        is_trusted = is_strong or not reading.capitals or reading.evidence.authority is Authority.USER
        return is_trusted or any(f.COMMON not in symbol.features for symbol in symbols)
    return all(
        f.CAPITAL in symbol.features or f.COMMON not in symbol.features
        for place, symbol in enumerate(symbols)
        if reading.capitals >> place & 1
    )
