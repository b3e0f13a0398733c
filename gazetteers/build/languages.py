"""What the build needs to know about each language."""

from dataclasses import dataclass

from .words import words

NORDIC = frozenset({"SE", "NO", "DK", "FI", "IS", "AX", "FO", "SJ"})


@dataclass(frozen=True)
class Language:
    code: str
    frequency_code: str
    name_tags: tuple[str, ...]  # how GeoNames, CLDR and OpenStreetMap mark its names
    faker_locales: tuple[str, ...]
    home: frozenset[str]
    neighbours: frozenset[str]
    lexicon_size: int
    natural_endings: frozenset[str]  # GeoNames' alternate names do not say what kind of place they name
    capitalises_nouns: bool = False
    keeps_unknown_places: bool = False
    builds_on: "Language | None" = None  # as in grammars/CODE/language.toml


_NORWEGIAN_NATURE = words(
    "vatnet vannet vatn vann tjern tjernet tjønna sjøen sjø elva elv fjorden fjellet fjell tinden tind breen dalen "
    "øya øyene holmen sundet bukta havet fossen vidda marka skogen åsen piggen"
)
SWEDISH = Language(
    code="sv",
    frequency_code="sv",
    name_tags=("sv",),
    faker_locales=("sv_SE",),
    home=frozenset({"SE", "AX"}),
    neighbours=NORDIC,
    lexicon_size=250_000,
    natural_endings=words(
        "sjön sjöarna vattnet tjärnen tjärn träsket älven ån bäcken fjärden viken sundet bukten havet berget bergen "
        "fjället fjällen åsen dalen ön öarna holmen skär skäret grundet udden skogen mossen myran myren"
    ),
    keeps_unknown_places=True,
)
BOKMAL = Language(
    code="nb",
    frequency_code="nb",
    name_tags=("nb", "no"),
    faker_locales=("no_NO",),
    home=frozenset({"NO", "SJ"}),
    neighbours=NORDIC,
    lexicon_size=170_000,
    natural_endings=_NORWEGIAN_NATURE,
)
NYNORSK = Language(
    code="nn",
    frequency_code="nb",  # wordfreq has no Nynorsk
    name_tags=("nn", "no"),
    faker_locales=("no_NO",),
    home=BOKMAL.home,
    neighbours=NORDIC,
    lexicon_size=145_000,
    natural_endings=_NORWEGIAN_NATURE,
    builds_on=BOKMAL,
)
GERMAN = Language(
    code="de",
    frequency_code="de",
    name_tags=("de",),
    faker_locales=("de_DE", "de_AT", "de_CH", "de_LI"),
    home=frozenset({"DE", "AT", "CH", "LI"}),
    neighbours=frozenset({"LU", "NL", "BE", "DK"}),
    lexicon_size=230_000,
    natural_endings=words("see meer gebirge spitze kogel kopf horn joch gletscher insel inseln alpen bucht"),
    capitalises_nouns=True,
)
LANGUAGES = (SWEDISH, BOKMAL, NYNORSK, GERMAN)
