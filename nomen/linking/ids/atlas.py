"""The places that a name may mean."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from nomen.linking.ids.scores import CAPITAL, COUNTRY, MUNICIPALITY, PROVINCE, TOWN, UNKNOWN, Fit, Place, scored
from nomen.linking.ids.settings import Settings
from nomen.linking.ids.table import load_table, name_key, without_accents
from nomen.storage.resources import GAZETTEERS
from nomen.text.keys import Spelling
from nomen.text.language import Language

_KINDS = {"country": COUNTRY, "province": PROVINCE, "municipality": MUNICIPALITY, "town": CAPITAL + TOWN}
_FOR_NAME_LISTED_AT_HOME = 2.5
_MOST_SMALLER_NAMESAKE = 1.5
# A shorter name is too easily some big town's in some language.
_SHORTEST_RARE, _SHORTEST_RESPELT = 5, 4
# A house abroad must be famous, since every country has its own Parliament House.
_LEAST_SCORE_OF_HOUSE = 5.8
_REMEMBERED = 20_000


class Atlas:
    def __init__(self, language: Language, settings: Settings, is_ordinary: Callable[[str], bool]) -> None:
        self._is_ordinary = is_ordinary
        self._table, self._settings = load_table("places", language), settings
        self._spelling, self._tags = Spelling(language.spelling), set(settings.name_tags)
        self._aliases = {self._spelling.fold(name_key(alias)): name for alias, name in settings.places.items()}
        self._unsure = set(map(name_key, settings.unsure))
        self._listed_at_home = {
            line.partition("\t")[0]
            for name in settings.home_lists
            for line in (GAZETTEERS / name).read_text("utf-8").lower().splitlines()
        }
        self._patterns = [
            (_KINDS[kind], *pattern.lower().partition("*")[::2])
            for kind, patterns in settings.patterns.items()
            for pattern in patterns
        ]
        self.kind_words = {before.strip() for _, before, after in self._patterns if before.endswith(" ") and not after}
        self._genitives = [ending for ending in language.genitive if ending.isalpha()]
        self.candidates = lru_cache(_REMEMBERED)(self._candidates)

    def with_id(self, id_: str) -> Place | None:
        number = id_.removeprefix("geonames:")
        row = self._table.with_id(int(number)) if number != id_ and number.isdecimal() and len(number) < 12 else None
        return scored(row, Fit(), "", self._settings) if row else None

    def _candidates(self, name: str, subtype: str, kind_word: str) -> list[Place]:
        """The best first. A `kind_word` is the first of a pattern's, and stands before the name."""
        key, name, home = name_key(name), " ".join(name.lower().split()), self._settings.home
        if len(key) < 2 or (key in self._unsure and not kind_word):
            return []
        found = list(self._by_pattern(f"{kind_word} {name}".lstrip(), subtype))
        if not found:
            is_ordinary = name.isalpha() and self._is_ordinary(name)
            found = [place._replace(is_ordinary_word=is_ordinary) for place in self._by_key(key, subtype)]
            # A province that the table lacks is not the town of its name.
            found = [place for place in found if place.kind == COUNTRY or not kind_word]
        if subtype == "FNC":
            # A house may be called after its town, but then it lies in that country.
            country = max(found).country if found else ""
            houses = (place for place in found if place.kind == UNKNOWN and place.country in (country, *home))
            found = [place for place in houses if place.country in home or place.score >= _LEAST_SCORE_OF_HOUSE]
        elif subtype == "GPL":
            # At home many an island has a town's record.
            found = [place for place in found if place.kind != TOWN or place.country in home]
        if name in self._listed_at_home:
            penalty = _FOR_NAME_LISTED_AT_HOME
            found = [place._replace(score=place.score - penalty * (place.country not in home)) for place in found]
        # Stockholm is the town, though its county, its municipality and a station are called so too.
        named_for = [place for place in found if subtype != "GPL" and place.kind in (TOWN, CAPITAL, PROVINCE)]
        return sorted((place for place in found if not any(_is_named_for(place, by) for by in named_for)), reverse=True)

    def _by_key(self, key: str, subtype: str) -> list[Place]:
        folded = self._spelling.fold(key)
        if alias := name_key(self._aliases.get(folded, "")):
            rows = self._table.find(self._spelling.fold(alias))
            named = [scored(row, Fit(), subtype, self._settings) for row in rows if self._fit(alias, row).is_exact]
            return [place for place in named if place.kind == COUNTRY or not place.area] or named
        fits = [(row, self._fit(key, row)) for row in self._table.find(folded)]
        # Beside a place of just this name, one of a like name counts as if it were another language's.
        is_taken = any(fit.is_own_name and fit.is_exact for _, fit in fits)
        return [
            scored(row, fit._replace(is_own_name=False) if is_taken > fit.is_exact else fit, subtype, self._settings)
            for row, fit in fits
            if (fit.is_usual or len(key) >= _SHORTEST_RARE) and (fit.is_exact or len(key) >= _SHORTEST_RESPELT)
        ]

    def _fit(self, key: str, row: list[str]) -> Fit:
        """To `Copenhagen|sv:Köpenhamn|~Hafnia`. A name with no mark is the language's own, unless a marked one is."""
        names = [name.rpartition(":")[::2] for name in row[-1].split("|")]
        keys = [name_key(name.removeprefix("~")) for _, name in names]
        fitting = [at for at, own in enumerate(keys) if own == key]
        is_exact = bool(fitting)
        if not is_exact:
            fold, folded = self._spelling.fold, self._spelling.fold(key)
            fitting = [at for at, own in enumerate(keys) if folded in (fold(own), fold(without_accents(own)))]
        # Neumarkt in der Oberpfalz goes by its first word.
        first, *rest = names[0][1].split(" ")
        if len(rest) > 1 and rest[0].islower() and is_exact and name_key(first) == key:
            return Fit(is_exact=is_exact)
        usual = [at for at in fitting if names[at][1][0] != "~"]
        marked = {at for at, (marks, _) in enumerate(names) if marks and not self._tags.isdisjoint(marks.split(","))}
        is_own = any(at in marked if marked else at == 0 or not names[at][0] for at in usual)
        return Fit(is_own, is_exact, bool(usual))

    def _by_pattern(self, name: str, subtype: str) -> Iterator[Place]:
        """Region Skåne, Lunds kommun."""
        for kinds, before, after in self._patterns:
            if name.startswith(before) and name.endswith(after):
                rest = name_key(name[len(before) : len(name) - len(after)])
                for stem in (name_key(name), rest, *(rest.removesuffix(ending) for ending in self._genitives)):
                    if found := [place for place in self._by_key(stem, subtype) if place.kind in kinds]:
                        yield from found
                        return


def _is_named_for(place: Place, other: Place) -> bool:
    if place.country != other.country or other.score < place.score - _MOST_SMALLER_NAMESAKE:
        return False
    if place.kind == PROVINCE:
        return other.is_usual_name and (other.kind == CAPITAL or (other.kind == TOWN and place.area == other.area))
    return place.kind in (MUNICIPALITY, UNKNOWN)
