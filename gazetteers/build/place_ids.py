"""Chooses the places and the names that are worth their room in the table of ids."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from . import geonames, places
from .frequency import zipf
from .languages import LANGUAGES
from .list_file import GAZETTEERS, Credit, read_entries
from .names import is_latin, without_mangled
from .place_records import CAPITAL, COUNTRY, MUNICIPALITY, OTHER, TOWN, Record, records

CREDIT = Credit(
    f"{places.CREDIT.source}; Wikidata (rigour 1.4.0)",
    f"{places.CREDIT.licence}; CC0-1.0 (Wikidata)",
    "python -m gazetteers.build.ids",
)
COLUMNS = (
    "id, kind, area, population, number of languages that name it (+ if Wikipedia has it), latitude, longitude, names. "
    "A name may begin with its languages and a colon, or with ~ if it is old or rare"
)

_HOME = geonames.COUNTRIES_IN_DEPTH
_NEAR = _HOME.union(*(language.neighbours for language in LANGUAGES))
_OWN_TAGS = {"bar", *(tag for language in LANGUAGES for tag in language.name_tags)}
_SMALLEST_TOWN_ABROAD = 5_000
_SMALLEST_TOWN_WITH_ALL_NAMES = 100_000
_MOST_NAMESAKES = 4
_WIDELY_NAMED = 8  # languages


def lines() -> Iterator[str]:
    everything = records()
    bearers = Counter(
        (record.country, text) for record in everything if record.country in _HOME for text in record.texts
    )
    for record in sorted(everything, key=lambda record: (isinstance(record.id, str), record.id)):
        if _is_wanted(record, bearers) and (names := "|".join(_names(record))):
            point = (f"{degrees:.3f}" for degrees in record.point) if record.point else ("", "")
            fame = f"{record.language_count or ''}{'+' * record.has_article}"
            yield "\t".join(
                [str(record.id), record.kind, record.area, str(record.population or ""), fame, *point, names]
            )


def _is_wanted(record: Record, bearers: Counter[tuple[str, str]]) -> bool:
    is_listed = not _listed().isdisjoint(record.texts)
    if record.kind == TOWN:
        return record.country in _NEAR or record.population >= _SMALLEST_TOWN_ABROAD or is_listed
    if record.kind not in (OTHER, MUNICIPALITY):
        return True
    if record.country in _HOME:
        # Of a hundred farms called Nygård, the one with an article is no likelier than the rest.
        namesakes = max((bearers[record.country, text] for text in record.texts), default=0)
        if record.kind == OTHER and record.language_count <= 2 and namesakes > _MOST_NAMESAKES:
            return False
        if record.kind == MUNICIPALITY or record.has_article:
            return True
    if is_listed and (record.has_article or record.language_count > 2 or not record.area):
        return True
    has_own_name = any(spelling.tag in _OWN_TAGS for spelling in record.spellings)
    if has_own_name and (record.language_count >= _WIDELY_NAMED or not record.area):
        return True
    # Nothing but its name is known of it, which will do if no other place in the country has that name.
    is_alone = all(bearers[record.country, text] == 1 for text in record.texts & _listed())
    return (is_listed and is_alone and record.country in _HOME) or (not record.area and record.language_count > 2)


def _names(record: Record) -> Iterator[str]:
    tags: dict[str, set[str]] = defaultdict(set)
    usual, rare = [record.name], []
    for tag, text, is_current in sorted(record.spellings, key=lambda spelling: spelling.tag != "en"):
        if is_current and tag in _OWN_TAGS:
            tags[text].add(tag)
        elif is_current and (tag == "en" or not record.name):
            usual.append(text)
        elif _is_in_use(text, record) or (tag in _OWN_TAGS or (is_current and record.country in _HOME)):
            rare.append(text)
    written = {text: f"{','.join(sorted(own))}:{text}" for text, own in tags.items()}
    if set(tags) <= {record.name}:  # marks say nothing then
        written = {}
    kept = set(without_mangled([*tags, *usual, *rare])) | {record.name} | (record.texts & _listed())
    for text in dict.fromkeys([*usual, *sorted(tags), *sorted(rare)]):
        if text in kept and is_latin(text) and not text.islower() and "," not in text:
            yield written.get(text) or (text if text in usual or text in tags else f"~{text}")


def _is_in_use(text: str, record: Record) -> bool:
    if text in _listed():
        return True
    if record.kind not in (CAPITAL, COUNTRY) and record.population < _SMALLEST_TOWN_WITH_ALL_NAMES:
        return record.country in _NEAR and not text.isupper() and text[:2] == record.name[:2]
    return not text.isupper() and any(zipf(text, language.frequency_code) for language in LANGUAGES)


@cache
def _listed() -> set[str]:
    """The names in the model-written lists of places, and those that a language gives other names for."""
    settings = (tomllib.loads(path.read_text("utf-8")) for path in GAZETTEERS.parent.glob("grammars/*/places.toml"))
    with_aliases = {name for own in settings for name in own.get("places", ())}
    folders = [GAZETTEERS / code for code in ("common", "bar", *(language.code for language in LANGUAGES))]
    paths = [path for folder in folders for pattern in ("places.txt", "places/*.txt") for path in folder.glob(pattern)]
    return with_aliases | {entry.partition("\t")[0] for path in paths for entry in read_entries(path)}
