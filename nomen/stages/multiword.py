"""Proposes the listed names of several words, found by Aho-Corasick."""

from collections.abc import Sequence

from nomen.analysis import Analysis
from nomen.evidence import Authority
from nomen.lists.index import ListIndex, Reading
from nomen.rules import features as f
from nomen.rules.symbols import Symbol

# In a caseless line, a name made of ordinary words alone must be this strong.
_STRONG_ENOUGH_WITHOUT_CASE = 85


def propose_multiword_names(analysis: Analysis, indexes: Sequence[ListIndex]) -> None:
    # Keys hold no spaces, so counting spaces turns a place in this string into a token's number.
    keys = " " + " ".join(analysis.keys) + " "
    found = []
    for index in indexes:
        if not index.multiword:
            continue
        token, counted = -1, 0
        for last_character, number in index.multiword.iter(keys):
            after = last_character + 1
            token += keys.count(" ", counted, after)
            counted = after
            if keys[after] != " ":
                word = analysis.words[token]
                if keys.find(" ", after) - after != len(word.key) - len(word.stem):
                    continue
            listing = index.listings[number]
            span = (token + 1 - listing.words, token + 1)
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
