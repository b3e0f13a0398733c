"""Ids of places and organisations. The ids here are those of the tables in gazetteers/ids/."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_linking import link, linker

from nomen.core.document import Document, Entity
from nomen.linking.ids.atlas import Atlas
from nomen.linking.ids.finder import Finder
from nomen.linking.ids.settings import load_settings
from nomen.storage.resources import GAZETTEERS
from nomen.text.language import Language, load_language

TABLES = GAZETTEERS / "ids"


def linked(code, marked, tag="LOC/PPL"):
    """The names in brackets, with their ids."""
    text = re.sub(r"[\[\]]", " ", marked)
    entities = [Entity(*name.span(1), name[1], *tag.split("/")) for name in re.finditer(r"\[(.*?)]", marked)]
    return link(Document(text, entities=entities, corrected=True), code)


@cache
def rows():
    lines = (TABLES / "places.txt").read_text("utf-8").splitlines()
    return {f"geonames:{line.partition(chr(9))[0]}": line for line in lines}


def described(entity):
    """Its kind, its country or province, and its first name in the table."""
    if not entity.id:
        return None
    _, kind, area, *_, names = rows()[entity.id].split("\t")
    return f"{kind} {area} {names.split('|')[0].rpartition(':')[2]}"


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("sv", "[Lund]", "T SE.27 Lund"),
        ("sv", "[Stockholm]", "K SE.26 Stockholm"),
        ("sv", "[Stockholms län]", "P SE.26 Stockholm"),
        ("sv", "[Region Skåne]", "P SE.27 Skåne"),
        ("sv", "[Lunds kommun]", "M SE.27 Lund Municipality"),
        ("sv", "[Köpenhamn]", "K DK.17 Copenhagen"),
        ("sv", "[Åbo]", "T FI.02 Turku"),
        ("sv", "[Carlskrona]", "T SE.02 Karlskrona"),
        ("sv", "[Wexiö]", "T SE.12 Växjö"),
        ("sv", "[SVERIGE]", "C SE Sweden"),
        ("sv", "[Holland]", "C NL The Netherlands"),
        ("sv", "[Georgien]", "C GE Georgia"),
        ("sv", "[Georgia] och [Atlanta]", "P US.GA Georgia"),
        ("sv", "[Kiev]", "K UA.12 Kyiv"),
        ("sv", "[Paris]", "K FR.11 Paris"),
        ("sv", "[Paris], [Texas]", "T US.TX Paris"),
        ("sv", "[London] i [Kanada]", "T CA.08 London"),
        ("sv", "[Berlin], [USA]", "K DE.16 Berlin"),
        ("sv", "[Cambridge] och [Oxford]", "T GB.ENG Cambridge"),
        ("sv", "[Cambridge] och [Boston] och [Massachusetts]", "T US.MA Cambridge"),
        ("sv", "[Viborg] och [Danmark]", "T DK.18 Viborg"),
        # The packages lack the Swedish ones, and have small namesakes abroad.
        ("sv", "[Småland]", None),
        ("sv", "[Norrland]", None),
        ("sv", "[Springfield]", None),
        ("sv", "[Vrenkeby]", None),
        ("nb", "[Bergen]", "T NO.46 Bergen"),
        ("nb", "[Moby]", None),
        ("nb", "[Kristiania]", "K NO.12 Oslo"),
        ("nb", "[Aalesund]", "T NO.08 Ålesund"),
        ("nn", "[Noreg]", "C NO Norway"),
        ("de", "[Mailand]", "T IT.09 Milan"),
        ("de", "[Muenchen]", "T DE.02 Munich"),
        ("de", "[Freistaat Bayern]", "P DE.02 Bavaria"),
        ("de", "[New York]", "T US.NY New York City"),
        ("de", "[Neustadt]", None),
        ("bar", "[Minga]", "T DE.02 Munich"),
        ("bar", "[Hambuag]", "T DE.04 Hamburg"),
        ("de", "[Neumarkt]", "T DE.02 Neumarkt in der Oberpfalz"),
        # A word before it tells its kind, and the table may lack that kind.
        ("sv", "i provinsen [Constantine]", "P DZ.04 Constantine"),
        ("sv", "i provinsen [Brescia]", None),
        ("sv", "staten [Israel]", "C IL Israel"),
        ("sv", "[Staten Island] och [Boston]", "T US.NY Staten Island"),
        # A lesser place must be borne out, and not gainsaid, by the others.
        ("sv", "[Pornic]", None),
        ("sv", "[Pornic] och [Nantes]", "T FR.52 Pornic"),
        ("sv", "[Vittangi]", "T SE.14 Vittangi"),
        ("sv", "[Vittangi] och [Kiruna] och [Malmö]", "T SE.14 Vittangi"),
        ("sv", "[Floda] nära [Göteborg]", None),
        ("sv", "[Björkvik] och [Nacka] och [Stockholm]", None),
        ("nb", "[Halen] og [Hauset] og [Stene]", None),
        ("de", "[Erden]", None),
        ("de", "[Erden] bei [Trier]", "T DE.08 Erden"),
        ("de", "[Kleinasien]", None),
        ("sv", "[Amerika]", None),
    ],
)
def test_a_place(code, text, expected):
    assert described(linked(code, text)[0]) == expected


def test_a_language_with_no_files_of_its_own_has_the_international_names():
    entity = Entity(0, 9, "Stockholm", "LOC", "PPL", base="Stockholm", referent="Stockholm")
    Finder(Language("xx", ("common", "xx"), "A user's own"), lambda word: False).add_ids([entity], "Stockholm")
    assert described(entity) == "K SE.26 Stockholm"


def test_the_subtype_tells_an_island_from_its_county_and_a_street_from_a_town():
    kinds = [described(linked("sv", "[Gotland]", tag)[0]) for tag in ("LOC/GPL", "LOC/STR")]
    assert kinds == ["O SE Gotland", None]


def test_a_town_and_a_country_have_coordinates():
    town, country = linked("sv", "[Lund] och [Sverige]")
    assert (town.id, town.coordinates) == ("geonames:2693678", pytest.approx((55.7, 13.2), abs=0.05))
    assert 55 < country.coordinates[0] < 69


def test_an_id_that_is_there_stays_and_reaches_the_referents_other_mentions():
    texan = linked("sv", "[Paris], [Texas]")[0]
    entities = [
        Entity(0, 5, "Paris", "LOC", "PPL", referent="Paris", id=texan.id),
        Entity(6, 11, "Paris", "LOC", "PPL", referent="Paris"),
        Entity(12, 16, "Lund", "LOC", "PPL", id="mine:7"),
    ]
    entities = link(Document("Paris Paris Lund", entities=entities, corrected=True))
    assert [(each.id, each.coordinates) for each in entities] == [(texan.id, texan.coordinates)] * 2 + [
        ("mine:7", None)
    ]


@pytest.mark.parametrize(
    ("code", "name", "tag", "listed_as"),
    [
        ("sv", "Trafikverket", "ORG/CRP", "Trafikverket"),
        ("sv", "Ikea", "ORG/CRP", "IKEA"),
        ("sv", "FN", "ORG/CRP", "United Nations"),
        ("sv", "Diesel", "ORG/CLT", None),
        ("sv", "LO", "ORG/CRP", None),
        ("nb", "Statens vegvesen", "ORG/CRP", "Statens vegvesen"),
        ("nn", "EU", "ORG/CRP", "European Union"),
        ("de", "Deutsche Bank", "ORG/FIN", "Deutsche Bank"),
        ("bar", "Vereinte Nationen", "ORG/CRP", "United Nations"),
    ],
)
def test_an_organisation(code, name, tag, listed_as):
    table = [line.split("\t") for line in (TABLES / "organisations.txt").read_text("utf-8").splitlines()]
    ids = {f"wikidata:{row[0]}" for row in table if listed_as in row[-1].split("|")}
    assert linked(code, f"[{name}]", tag)[0].id in (ids or {""})


def test_the_tagger_gives_a_name_and_its_genitive_one_id():
    found = linker().tag("Hon bor i Lund. Lunds gator är smala.").entities
    assert [entity.id for entity in found] == ["geonames:2693678"] * 2


@pytest.mark.parametrize("code", ["sv", "nb", "de", "bar"])
def test_every_other_name_leads_to_a_place(code):
    language = load_language(code)
    own = load_settings(language)
    atlas = Atlas(language, own, lambda word: False)
    assert [name for alias, name in own.places.items() if not atlas.candidates(alias, "", "")] == []


NAMES = ["Lund", "Paris", "Texas", "Cambridge", "Boston", "Viborg", "Danmark", "Santiago", "Chile", "Vrenkeby", "-", ""]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(NAMES), max_size=6))
def test_neither_order_nor_repetition_changes_an_id(names):
    ids = [
        {(entity.text, entity.id) for entity in linked("sv", " och ".join(f"[{name}]" for name in order))}
        for order in (names, names[::-1] * 2)
    ]
    assert ids[0] == ids[1] and len(ids[0]) == len(set(names))


def test_the_tables_stay_small():
    assert sum(path.stat().st_size for path in TABLES.iterdir()) < 9_000_000
