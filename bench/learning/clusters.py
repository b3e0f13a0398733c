"""What spaCy's Brown clusters show of capitalised words. A cluster holds words that stand in like contexts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from bench.plans import Kind
from gazetteers.build.list_file import Credit
from gazetteers.build.names import Name
from gazetteers.build.usage import cased_zipf, is_mostly_lower_case, spacy_table
from nomen.core import features as f
from nomen.lists.index import is_settled
from nomen.lists.lexicon import FAMOUS_FROM_STRENGTH, Lexicon

CREDIT = Credit(
    "the word clusters of spacy-lookups-data 1.0.5",
    "MIT",
    "python -m bench.learning",
    "words that occur in the same contexts as such names",
)
# In Zipf. A rarer word has been seen in too few contexts for its cluster to be trusted.
_RAREST_NAME, _RAREST_WORD = 1.3, 2.0
_SHORTEST = 3
_WELL_KNOWN = 65
# From this strength on, a kind's clusters are clean enough to make a name of what looks like an ordinary word.
_SURE = 35
# A cluster is one of nouns if so many of its frequent words are ordinary ones.
_NOUN_SHARE = 0.8


class Clusters:
    def __init__(self, lang: str, kinds: Mapping[str, Kind], lexicon: Lexicon) -> None:
        self._lang, self._lexicon = lang, lexicon
        table = spacy_table(f"{lang}_lexeme_cluster")
        self._members: defaultdict[int, list[str]] = defaultdict(list)
        for word, cluster in table.items():
            if cluster and self._is_telling(word):
                self._members[cluster].append(word)
        self._kinds = {table[word]: (f"used_as_{name}", kind) for name, kind in kinds.items() for word in kind.like}

    def names(self) -> Iterator[Name]:
        """A famous name needs no second opinion, and what is an ordinary word too gets half the strength."""
        for cluster, (classes, kind) in self._kinds.items():
            for word in self._members[cluster] if kind.tag else ():
                listing = self._lexicon.get(word.lower())
                strength = listing.strength if listing else 0
                is_ordinary = listing is not None and f.COMMON in listing.classes
                is_sure = kind.strength >= _SURE
                if strength < FAMOUS_FROM_STRENGTH and (is_sure or not (is_ordinary or self._is_compound(word))):
                    yield Name(word, kind.tag, classes, kind.strength // (2 if is_ordinary else 1))

    def classes(self) -> dict[str, set[str]]:
        """A noun is listed only where it could be taken for a name."""
        found: defaultdict[str, set[str]] = defaultdict(set)
        for cluster, members in self._members.items():
            frequent = [word for word in members if word.istitle() and cased_zipf(word, self._lang) >= _RAREST_WORD]
            if cluster in self._kinds:
                classes, kind = self._kinds[cluster]
                for word in () if kind.tag else frequent:
                    found[classes if self._lexicon.get(word.lower()) else f"{classes} common"].add(word.lower())
            elif sum(map(self._is_ordinary, frequent)) > _NOUN_SHARE * len(frequent):
                for word in frequent:
                    listing = self._lexicon.get(word.lower())
                    if listing and 0 < listing.strength < _WELL_KNOWN:
                        found["used_as_noun"].add(word.lower())
                    elif not (self._is_ordinary(word) or (listing and listing.strength)):
                        found["used_as_noun common"].add(word.lower())
        return found

    def _is_telling(self, word: str) -> bool:
        """Left out are genitives and other spellings, which an entry of their own would part from their word."""
        if not (word.isalpha() and (word.istitle() or word.isupper()) and len(word) >= _SHORTEST):
            return False
        zipf, lexicon, key = cased_zipf(word, self._lang), self._lexicon, word.lower()
        if zipf < (_RAREST_WORD if word.isupper() else _RAREST_NAME) or is_mostly_lower_case(word, self._lang):
            return False
        if word.isupper() and cased_zipf(word.title(), self._lang) > zipf:
            return False
        return lexicon.get(key) is not None or not (
            is_settled(lexicon.get(key.removesuffix("s"))) or lexicon.respelt(lexicon.fold(key))
        )

    def _is_compound(self, word: str) -> bool:
        return self._lexicon.get(key := word.lower()) is None and bool(self._lexicon.compound(key, word))

    def _is_ordinary(self, word: str) -> bool:
        listing = self._lexicon.get(word.lower())
        return f.COMMON in listing.classes if listing else self._is_compound(word)
