"""What GeoNames' alternate names tell of each place, with the old names that the lists leave out."""

import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from . import fetch, geonames
from .names import tidy

NO_COUNTRY = "no-country"
# Danish was Norway's written language.
_TAGS = {geonames.UNMARKED, "abbr", "en", "sv", "nb", "nn", "no", "da", "de", "bar"}
_FEWEST_LANGUAGES_ABROAD = 3


class Spelling(NamedTuple):
    tag: str
    text: str
    is_current: bool


class Named(NamedTuple):
    country: str
    spellings: list[Spelling]
    language_count: int
    article: str
    is_municipality: bool


class Digest(NamedTuple):
    places: dict[int, Named]
    # By a code such as SE.27: the id and the name.
    provinces: dict[str, tuple[int, str]]


def digest(towns: Iterable[int]) -> Digest:
    """It is kept, since the whole archive takes a minute to read."""
    path = fetch.CACHE / "geonames-0.3.0-alternate-names.pickle"
    if not path.exists():
        found, wanted = Digest({}, {}), set(towns)
        for table, rows in geonames.tables():
            if table == geonames.PROVINCES:
                found.provinces.update((row[0], (int(row[3]), tidy(row[1]))) for row in rows)
            else:
                found.places.update(_named(table, rows, wanted))
        path.write_bytes(pickle.dumps(found))
    return cast(Digest, pickle.loads(path.read_bytes()))


def _named(country: str, rows: Iterable[list[str]], towns: set[int]) -> Iterator[tuple[int, Named]]:
    by_place: dict[int, list[list[str]]] = defaultdict(list)
    for row in rows:
        by_place[int(row[1])].append(row)
    is_in_depth = country in geonames.COUNTRIES_IN_DEPTH or country == NO_COUNTRY
    for key, own in by_place.items():
        tags = {row[2] for row in own}
        languages = sum(len(tag) in (2, 3) for tag in tags)
        if is_in_depth or key in towns or "link" in tags or "sv" in tags or languages >= _FEWEST_LANGUAGES_ABROAD:
            spellings = [Spelling(row[2], tidy(row[3]), not (row[6] or row[7])) for row in own if row[2] in _TAGS]
            article = next((row[3].rpartition("/")[2] for row in own if "en.wikipedia.org" in row[3]), "")
            yield key, Named(country, spellings, languages, article, "lauc" in tags)
