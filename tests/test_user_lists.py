"""Users' own lists: how they are read, and what they do to the tags."""

import csv
import gzip
import io
import itertools
import json
import re

import pytest
import xlsxwriter
from batch_support import make
from hypothesis import given
from hypothesis import strategies as st
from support import assert_refused, nomen, shared, tags

from nomen import Gazetteer, NomenError, load
from nomen.lists.gazetteer import as_gazetteer
from nomen.lists.table_words import TableWords
from nomen.lists.user_entries import UserList
from nomen.storage.files import Input

WORDS = TableWords()
NAMES = ["Vrenkö", "Blåmossa Bruk", "Qvirre"]
KVIST = ("af Kvist, Zork", "Zork af Kvist")
SHIPS = [(name, "OBJ/VHW") for name in NAMES]


def read(tmp_path, content, settings="", name="list.csv"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    listed = UserList(as_gazetteer(f"{path}{settings}"), Input(path), WORDS)
    return [(text, section.tag) for text, section, _ in listed.entries()]


def tagger_with(tmp_path, content, settings=""):
    (tmp_path / "mine.txt").write_text(content, "utf-8")
    return load(gazetteers=[f"{tmp_path / 'mine.txt'}{settings}"])


def workbook(**sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


@pytest.mark.parametrize(
    ("above", "row", "settings"),
    [
        ("", "{}", "=OBJ/VHW"),
        ("", '"{}"', "=obj/vhw"),
        ("Namn\n", " {} ", "=VHW"),
        ("Fartyg\n", "{}", ""),
        ("Vår flotta 1931\nNamn\n", "{}", "=ship"),
        ("# våra båtar\n", "{};;", "=OBJ/VHW"),
        ("# tag: OBJ/VHW\n", "{}\t60", ""),
        ("# tag: ship\n", "{}", ""),
        ("# strength: 70\n", "{}", "=OBJ/VHW"),
        ("", "{},OBJ/VHW", ""),
        ("", "OBJ_VHW|{}", ""),
        ("", "{}\tOBJ\tVHW", ""),
        ("", "{}, product", "=OBJ/VHW"),
        ("", "7;{};SE;1,5", "=OBJ/VHW"),
        ("name,TYPE,SBT\n", "{},obj,vhw", ""),
        ("sep=;\nNAMN;Antal\n", "{};1 200", "=OBJ/VHW"),
        ("Flottan\nUtdrag, våren 1931\n\n#;Hemort;Namn;Typ\n", "1;Kalmar;{};OBJ/VHW", ""),
        ("Hela flottan;\n", "{};3", "=OBJ/VHW"),
        ("Skrov,Längd\n", "{},31", "=OBJ/VHW"),
        ("Skrov,Sort\n", "{},OBJ/VHW", ""),
        ("Namn,Typ\n", "{},galeas", "=OBJ/VHW"),
        ("Namn,Kommentar\n", '{},"såld,\nsedan ""sänkt"""', "=OBJ/VHW"),
        ("Hamn,Fartyg\n", "Kalmar,{}", "=OBJ/VHW"),
        ("Skrov,Redare\n", "{0},{0}s rederi", "=OBJ/VHW,column=skrov"),
        ("", "Ägd av {0},{0}", "=OBJ/VHW,column=2"),
        ("", "Ägd av {0},{0}", "=column=B,OBJ/VHW"),
    ],
)
def test_layouts(tmp_path, above, row, settings):
    assert read(tmp_path, above + "".join(row.format(name) + "\n" for name in NAMES), settings) == SHIPS


@pytest.mark.parametrize(
    ("content", "settings", "expected"),
    [
        ("Per,PER\nOla,B-PER\n", "", [("Per", "PRS"), ("Ola", "PRS")]),
        ("Ola,person\nKil,plats\nMaj,never\n", "", [("Ola", "PRS"), ("Kil", "LOC"), ("Maj", "never")]),
        ("ett kvartal,TME,PER\n", "", [("ett kvartal", "TME/PER")]),
        ("Ola,PER\nKil,\n", "=LOC/GPL", [("Ola", "PRS"), ("Kil", "LOC/GPL")]),
        ("Ola,PER\n", "=never", [("Ola", "never")]),
        ("Efternamn;Förnamn\nVrenk;Ylva\n", "", [("Ylva Vrenk", "PRS/HUM")]),
        ("Vrenk, Ylva\n", "=PRS,column=2+1", [("Ylva Vrenk", "PRS")]),
        ('"Vrenk, Ylva"\n', "=PRS", [("Vrenk, Ylva", "PRS"), ("Ylva Vrenk", "PRS")]),
        ("Kil\nQvirre, Inc.\nEd\n", "=ORG", [("Kil", "ORG"), ("Qvirre, Inc.", "ORG"), ("Ed", "ORG")]),
        ("Kil\nEd\nStad\nHjo\n", "=LOC", [(name, "LOC") for name in ("Kil", "Ed", "Stad", "Hjo")]),
        ("Namn,Antal\nTotal,2\nKil,3\nSumma,5\n", "=ORG", [("Total", "ORG"), ("Kil", "ORG")]),
        ("Vilka,Mått\nNamn,Antal\nKil,3\n", "=LOC", [("Kil", "LOC")]),
        ("Berg, Per\naf Kvist, Zork\n", "=PRS", [(n, "PRS") for n in ("Berg, Per", "Per Berg", *KVIST)]),
        ("Personer\naf Kvist, Zork\n", "", [(name, "PRS") for name in KVIST]),
        ("Efternamn, Förnamn\nVrenk, Ylva\n", "", [("Ylva Vrenk", "PRS/HUM")]),
        ("Vrenk, PER\n", "", [("Vrenk", "PRS")]),
        ("Namn;Antal\nKil;3\nSumma;3\n\nKälla: SCB\n* Ungefär\n", "=LOC", [("Kil", "LOC")]),
        ("Namn;År\nKil;3\nQvirre: Resan;\n", "=WRK", [("Kil", "WRK"), ("Qvirre: Resan", "WRK")]),
        ("name,persons\n", "", []),
        ("", "", []),
    ],
)
def test_tags_and_names(tmp_path, content, settings, expected):
    assert read(tmp_path, content, settings) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_encodings_line_ends_and_compression(tmp_path, encoding):
    data = "".join(f"{name}\tVHW\r\n\t\r\n" for name in NAMES).encode(encoding)
    assert read(tmp_path, gzip.compress(data), name="a=b.tsv.gz") == SHIPS


def test_spreadsheets(tmp_path):
    data = workbook(Båtar=[["Flottan"], [], ["", "Nr", "Fartyg"], *(["", 1, n] for n in NAMES)], Orter=[["Kil"]])
    assert read(tmp_path, data, name="list.xlsx") == [*SHIPS, ("Kil", "LOC/PPL")]
    assert read(tmp_path, data, "=sheet=båtar", name="list.xlsx") == SHIPS
    with pytest.raises(NomenError, match="the sheets are Båtar, Orter"):
        read(tmp_path, data, "=sheet=Hus", name="list.xlsx")
    with pytest.raises(NomenError, match="cannot read it as a spreadsheet"):
        read(tmp_path, data[:300], name="list.xlsx")


@pytest.mark.parametrize(
    "notes",
    [{"Read me": [["Exported from Fiduba"]]}, {"Blad2": [["Källa: Sjöarkivet"], ["Listan är inte helt klar."]]}],
)
@pytest.mark.parametrize(("settings", "name"), [("", "list.xlsx"), ("=OBJ/VHW", "list.csv")])
def test_a_sheet_of_notes_has_no_names(tmp_path, notes, settings, name):
    data = workbook(**notes, Blad1=[["Namn", "Typ"], *([name, "OBJ/VHW"] for name in NAMES)])
    assert read(tmp_path, data, settings, name) == SHIPS


@pytest.mark.parametrize("content", ["", "\ufeff\n;;\n", "Namn;Typ\n", "# tag: LOC/PPL\n"])
def test_a_list_with_no_names_is_refused(tmp_path, content):
    with pytest.raises(NomenError, match=r"mine.txt: the list has no names"):
        tagger_with(tmp_path, content, "=LOC")


def test_the_runs_encoding_holds_for_lists_and_rules_that_are_not_utf8(tmp_path):
    files = {"a.txt": "Łuk\n".encode("latin2"), "b.txt": "Vrenkö\n".encode(), "c.txt": "Qvamå\n".encode("cp850")}
    make(tmp_path, files | {"my.rules": 'rule my.a -> OBJ/VHW 95 "łódź" [NAME]'.encode("latin2")})
    options = [f"--gazetteer={each}" for each in ("a.txt=ship", "b.txt=ship", "c.txt=ship,encoding=cp850")]
    text = "Se Łuk, Vrenkö och en łódź Blixa.".encode("latin2")
    result = nomen("tag", *options, "--grammar=my.rules", "--encoding=latin2", "--to=jsonl", stdin=text, cwd=tmp_path)
    found = [(entity["text"], entity["subtype"]) for entity in json.loads(result.stdout)["entities"]]
    assert found == [("Łuk", "VHW"), ("Vrenkö", "VHW"), ("Blixa", "VHW")]
    tagger = load(gazetteers=[Gazetteer(tmp_path / "c.txt", "ship", encoding="cp850")], encoding="latin2")
    assert tags(tagger.tag("Se Qvamå.")) == [("Qvamå", "OBJ/VHW")]


@given(
    names=st.lists(st.from_regex(r'Q[a-zåö]{2,6}([ ,;|"-][A-Z][a-z]{2,4})?', fullmatch=True), min_size=1, max_size=8),
    delimiter=st.sampled_from(",;\t|"),
    order=st.permutations(range(3)),
    has_header=st.booleans(),
)
def test_what_csv_writes_is_read_back(names, delimiter, order, has_header):
    rows = [["name", "tag", "count"]] * has_header + [[name, "ORG/FIN", "12"] for name in names]
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([row[place] for place in order] for row in rows)
    listed = UserList(Gazetteer("list"), Input(data=out.getvalue().encode()), WORDS)
    assert [(text, section.tag) for text, section, _ in listed.entries()] == [(name, "ORG/FIN") for name in names]


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        ("Kil\n", "", "list.csv:1: 'Kil' has no tag"),
        ("Kil\n", "=ORG/BANK", "ORG has the subtypes"),
        ("Kil\n", "=LOC,colum=2", "cannot use 'colum=2'"),
        ("Kil\n", "=LOC,weigh=maybe", "yes or no"),
        ("Kil,ORG/BANK\nEd,LOC\nHjo,LOC\n", "", "list.csv:1: unknown tag 'ORG/BANK'"),
        ("Kil,LOC,PPL\nEd,LOC,FIN\n", "", "list.csv:2: unknown tag 'LOC/FIN'"),
        ("Namn,Typ\nKil,galeas\n", "", "list.csv:2: unknown tag 'galeas'"),
        ("Qvirre,Kil\nVrenk,Ed\n", "=ORG", "column 1 (Qvirre) or 2 (Kil)"),
        ("Namn,Antal\nKil,1\n", "=LOC,column=9", "the columns are Namn, Antal"),
        ('Kil,LOC\n"Ed,LOC\nHjo,LOC\n', "", "list.csv:2: a quotation mark is not closed"),
        ("Kil\n" + "x" * 300, "=LOC", "list.csv:2: a name may have at most 200"),
        ("Namn,Antal\n,3\n,4\n", "=LOC", "no column seems to hold names"),
        (b"\0\1\2", "=LOC", "binary data"),
        ("Ylva Vrenk, Kil\nOla Kvist, Ed\n", "=PRS", "column 1 (Ylva Vrenk) or 2 (Kil)"),
        ("Åre\n".encode() + b"Ume\xe5\n", "=LOC", "list.csv:2: the file is read as utf-8"),
        (r"{\rtf1\ansi Kil}", "=LOC", "is an RTF document; save the list as"),
    ],
)
def test_faults_name_their_cause(tmp_path, content, settings, message):
    with pytest.raises(NomenError, match=re.escape(message)):
        read(tmp_path, content, settings)


def test_command_line(tmp_path):
    (tmp_path / "ships.csv").write_text("Namn\nVolvo\n", "utf-8")
    result = nomen("tag", "--to", "jsonl", "--gazetteer", "ships.csv=OBJ/VHW", stdin="Där är Volvo.", cwd=tmp_path)
    assert [(e["subtype"], e["rule"]) for e in json.loads(result.stdout)["entities"]] == [("VHW", "list.ships")]
    assert_refused(nomen("tag", "--gazetteer", "absent.csv=PRS", cwd=tmp_path), "absent.csv: cannot read")


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    content = (
        "Namn,Tagg\nLund,PRS/ANM\nKaffekoppen,OBJ/VHW\nVrenkö,LOC\ninsulin,OBJ/MDC\nHandelsbanken,ORG\n"
        "Stockholm,never\nAnna Lindh,never\ni går,never\nBerit,never\n"
        "Anna,OBJ/VHW\nNyström,ORG\nVrenk & Söner,ORG\n"
    )
    return tagger_with(tmp_path_factory.mktemp("own"), content)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hon bor i Lund.", [("Lund", "PRS/ANM")]),
        ("Vi såg Kaffekoppens mast.", [("Kaffekoppens", "OBJ/VHW")]),
        ("Hon diskade kaffekoppen.", []),
        ("Han gillar vrenkö.", [("vrenkö", "LOC/PPL")]),
        ("Han tar insulin.", [("insulin", "OBJ/MDC")]),
        ("Det gäller Handelsbanken.", [("Handelsbanken", "ORG/FIN")]),
        ("Hon läser vid Lunds universitet.", [("Lunds universitet", "ORG/EDU")]),
        ("Stockholm hyllade i går ministern Anna Lindh.", []),
        ("Det säger juristen Anna Berg.", [("Anna Berg", "PRS/HUM")]),
        ("Vi såg Anna.", [("Anna", "OBJ/VHW")]),
        ("Han gick till vrenk & söner.", [("vrenk & söner", "ORG/CRP")]),
        ("Det säger Berit Nyström.", [("Berit Nyström", "PRS/HUM")]),
    ],
)
def test_entries_beat_the_built_in_ones(own, text, expected):
    assert tags(own.tag(text)) == expected


def test_explanation_gives_the_row(own):
    [explanation] = own.explain(own.analyse("Vi såg Kaffekoppen."))
    assert (explanation.decided_by.file.endswith("mine.txt"), explanation.decided_by.line) == (True, 3)


@pytest.mark.parametrize("recase", [str, str.upper, str.lower])
def test_a_list_in_one_case(tmp_path, recase):
    tagger = tagger_with(tmp_path, recase("Kaffekoppen\nGula Huset\nVrenkö\n"), "=ORG/CLT")
    text = "Vi hörde Kaffekoppen, sedan Gula Huset och sist Vrenkö. I det gula huset stod kaffekoppen."
    assert tags(tagger.tag(text)) == [(name, "ORG/CLT") for name in ("Kaffekoppen", "Gula Huset", "Vrenkö")]


@pytest.mark.parametrize(
    ("content", "tag"),
    [
        ("brottsbalken\nqvirrelagen\n", "WRK/PRJ"),
        ("BROTTSBALKEN\nQVIRRELAGEN\n", "WRK/PRJ"),
        ("kaffekoppen\nqvirren\n", "OBJ/PRD"),
        ("regeringen\nsocialnämnden\n", "ORG/CRP"),
    ],
)
def test_a_list_of_what_is_written_in_small_letters_is_found_so(tmp_path, content, tag):
    first, second = content.lower().split()
    found = tags(tagger_with(tmp_path, content, f"={tag}").tag(f"Det gäller {first}. {second.capitalize()} med."))
    assert found == [(first, tag), (second.capitalize(), tag)]


def test_a_register_is_weighed(tmp_path):
    filler = ["Qv" + "".join(letters) for letters in itertools.product("aeioumnrs", repeat=3)]
    rows = [f"{name},PRS" for name in (*filler, "Kina", "New", "Och", "Kaffekopp")]
    content = "\n".join([*rows, "Volvo,LOC"])
    tagger = tagger_with(tmp_path, content)
    assert tags(tagger.tag("Och så for Kaffekopp från Kina till New York med Qvamo, via Volvo.")) == [
        ("Kaffekopp", "PRS/HUM"),
        ("Kina", "LOC/PPL"),
        ("New York", "LOC/PPL"),
        ("Qvamo", "PRS/HUM"),
        ("Volvo", "LOC/PPL"),
    ]
    assert tags(tagger_with(tmp_path, content, "=weigh=no").tag("Hon for till Kina.")) == [("Kina", "PRS/HUM")]


def test_a_changed_list_is_read_again(tmp_path):
    for tag in ("PRS/ANM", "OBJ/VHW"):
        assert tags(tagger_with(tmp_path, f"Vrenkö,{tag}").tag("Där är Vrenkö.")) == [("Vrenkö", tag)]


def test_very_many_phrases_are_found_as_few_are(tmp_path):
    """Past the automaton's size they go into a trie."""
    names = [f"Qvirl{number} Zabu" for number in range(10_050)]
    (tmp_path / "many.txt").write_text("# tag: OBJ/VHW\n" + "\n".join(names))
    text = "Se Qvirl3 Zabu, Qvirl10049 Zabus mast och Qvirl10048 Zabutt."
    found = load(gazetteers=[tmp_path / "many.txt"]).tag(text).entities
    assert [entity.text for entity in found if entity.subtype == "VHW"] == ["Qvirl3 Zabu", "Qvirl10049 Zabus"]


@pytest.mark.parametrize(
    ("name", "settings", "first", "count"),
    [
        ("efternamn-2019.csv", "", ("Abrahamsson", "PRS/HUM"), 1000),
        ("fornamn-kvinnor.csv.gz", "=PRS/HUM", ("Aaba", "PRS/HUM"), 87629),
        ("fornamn-man.csv.gz", "=PER", ("A:Son", "PRS"), 75584),
        ("geonames-postal-SE.txt.gz", "=LOC/PPL", ("Vallentuna", "LOC/PPL"), 18815),
    ],
)
def test_published_lists(tmp_path, name, settings, first, count):
    entries = read(tmp_path, shared(f"data/sv/lists/{name}").read_bytes(), settings, name)
    assert (entries[0], len(entries)) == (first, count)
