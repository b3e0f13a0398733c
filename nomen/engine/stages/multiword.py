"""Proposes the listed names of several words, found by Aho-Corasick."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, compress, count
from operator import attrgetter

from nomen.core import features as f
from nomen.core.evidence import Authority
from nomen.engine.analysis import Analysis
from nomen.lists.index import ListIndex, Reading
from nomen.rules.symbols import Symbol

# In a caseless line, a name made of ordinary words alone must be this strong.
_STRONG_ENOUGH_WITHOUT_CASE = 85
_longest_phrase = attrgetter("longest_phrase")


def propose_multiword_names(analysis: Analysis, indexes: Sequence[ListIndex]) -> None:
    words = analysis.words
    # Only the stretches that begin as some phrase does are searched. A boundary token keeps them apart.
    tokens: list[int] = []
    stretches = []
    searched = 0
    for first in compress(count(), map(_longest_phrase, words)):
        seconds, second = words[first].seconds, words[first + 1]
        if seconds is not None and second.key not in seconds and second.stem not in seconds:
            continue
        if first > searched:
            tokens.append(0)
            searched = first
        after = min(first + words[first].longest_phrase, len(words))
        stretches.append((len(tokens) + first - searched, len(tokens) + after - searched))
        tokens += range(searched, after)
        searched = max(searched, after)
    if not tokens:
        return
    spaced = [" " + words[token].key for token in tokens]
    keys, edges = "".join(spaced), list(accumulate(map(len, spaced), initial=0))
    found = []
    for index in indexes:
        for last_character, number in index.multiword.find(keys, [(edges[a] + 1, edges[b]) for a, b in stretches]):
            place = bisect_right(edges, last_character)
            last = tokens[place - 1]
            # What is left of the last word must be nothing, or its genitive ending.
            if edges[place] - last_character - 1 not in (0, len(words[last].key) - len(words[last].stem)):
                continue
            listing = index.listings[number]
            span = (last + 1 - listing.words, last + 1)
            symbols = analysis.symbols[span[0] : span[1]]
            found += [(span, reading.evidence) for reading in listing.readings if _fits_case(reading, symbols)]
    analysis.proposals.add(found)


def _is_unusual(symbol: Symbol) -> bool:
    return symbol.features.isdisjoint((f.COMMON, f.SIGN, f.FUNCTION_WORD))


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
