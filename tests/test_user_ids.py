"""Ids and coordinates from a user's list."""

import pytest
from test_linking import link

import nomen
from nomen import Gazetteer, NomenError

REGISTER = """\
namn;typ;far_id;id;Latitud (WGS84);longitud
Vrenk;PER;;p1;;
Ylva Vrenk;PER;p9;p1;;
Drottningen av Mår;PER;;p1;;
Ola Ask;PER;;p2;;
Ola Ask;PER;;p3;;
Ask-Ola;PER;;p3;;
Zork;PER;;p4;;
Kvarnby;ort;;o1;59,33;18,06
Qvarnby by;ort;;o1;;
Lund;ort;;;60°6'N;15°12'W
QTA;ORG;;x;NA;NA
Qvintel Telecom;ORG;;x;;
"""


def load(*tables, **settings):
    lists = [Gazetteer(f"{n}.csv", data=table.encode(), **settings) for n, table in enumerate(tables)]
    return nomen.load("sv", link=True, gazetteers=lists)


@pytest.fixture(scope="module")
def register():
    return load(REGISTER)


def test_an_id_reaches_every_mention(register):
    entities = register.tag("Ylva Vrenk bor i Qvarnby by. Ylva trivs, och Vrenks hus står i Kvarnby.").entities
    person, place = ("Ylva Vrenk", "p1", None), ("Kvarnby", "o1", (59.33, 18.06))
    assert [(e.referent, e.id, e.coordinates) for e in entities] == [person, place, person, person, place]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Drottningen av Mår]", [("Ylva Vrenk", "p1")]),
        ("[Vrenk]", [("Ylva Vrenk", "p1")]),
        ("[Erik Vrenk] kom. [Vrenk] log.", [("Erik Vrenk", "")] * 2),
        ("[Ylva Maria Vrenk] är [Ylva Vrenk].", [("Ylva Vrenk", "p1")] * 2),
        ("[Per Zork] kom. [Zork] log.", [("Zork", "p4")] * 2),
        ("[Ola Ask]", [("Ola Ask", "")]),
        ("[Ola Ask] kallas [Ask-Ola].", [("Ola Ask", "p3")] * 2),
        ("[QTA:s|ORG] vd", [("Qvintel Telecom", "x")]),
        ("[Qvintel Telecom AB|ORG] och [Qvintel|ORG]", [("Qvintel Telecom", "x")] * 2),
        ("[Kvarnby|ORG] vann.", [("Kvarnby", "")]),
    ],
)
def test_rows_with_one_id_are_aliases_and_doubt_gives_no_id(register, text, expected):
    assert [(entity.referent, entity.id) for entity in link(text, tagger=register)] == expected


def test_a_users_coordinates_do_not_get_the_id_of_a_namesake(register):
    [town] = link("[Lund|LOC]", tagger=register)
    assert (town.id, town.coordinates) == ("", (60.1, -15.2))


def test_two_tables_may_both_count_from_one():
    tagger = load("Författare,PersonID\nYlva Vrenk,1\n", "id,name\n1,Per Zork\n", tag="PER")
    found = [(e.referent, e.id) for e in tagger.tag("Ylva Vrenk mötte Per Zork.").entities]
    assert found == [("Ylva Vrenk", "1"), ("Per Zork", "1")]


def test_a_header_that_only_begins_like_a_coordinate_may_hold_the_names():
    [ship] = load("id,Long name\nv1,Zorka\n", tag="OBJ/VHW").tag("Vi såg Zorka.").entities
    assert ship.id == "v1"


def test_the_column_of_ids_can_be_named(tmp_path):
    path = tmp_path / "places.tsv"
    path.write_text("ort\tsignum\tkoordinater\nKvarnby\tKV\t59.5, 18.25\n", encoding="utf-8")
    [town] = nomen.load("sv", link=True, gazetteers=[f"{path}=id=signum"]).tag("Vi for till Kvarnby.").entities
    assert (town.id, town.coordinates) == ("KV", (59.5, 18.25))


@pytest.mark.parametrize(
    ("cells", "told"),
    [("6580822;674032", "a latitude is degrees from -90 to 90"), ("59.3;", "a latitude and a longitude")],
)
def test_coordinates_that_are_no_degrees_are_refused_with_their_row(cells, told):
    with pytest.raises(NomenError, match=f"0.csv:2.*{told}"):
        load(f"ort;lat;lon\nKvarnby;{cells}\nLund;55.7;13.2\n")
