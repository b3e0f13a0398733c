"""Tables in and out: CSV, TSV, workbooks and Parquet."""

import csv
import datetime
import io
import json
import random
from decimal import Decimal
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import in_process

import nomen
from bench.formats_tables import TABLE_MAKERS
from nomen import NomenError
from nomen.serve.app import create_app

TEXTS = ["Ylva Öberg bor i Lund, sa han.", "Vi reste till Umeå i går."]
ROWS = [("nr", "ort", "svar"), ("007", "Hjo", TEXTS[0]), ("008", "Åmål", TEXTS[1])]
FIELDS = [{"nr": "007", "ort": "Hjo"}, {"nr": "008", "ort": "Åmål"}]
NAMES = "Ylva Öberg (PRS/HUM); Lund (LOC/PPL)"
PLAIN = "".join(";".join(row) + "\n" for row in ROWS)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def read(name, content, **options):
    return [(document.text, document.fields) for document in nomen.read(saved(name, content), **options)]


@pytest.mark.parametrize("kind", TABLE_MAKERS)
def test_a_row_is_a_document(kind):
    assert read(f"a.{kind}", TABLE_MAKERS[kind](ROWS)) == list(zip(TEXTS, FIELDS, strict=True))


@pytest.mark.parametrize("kind", TABLE_MAKERS)
@pytest.mark.parametrize("to", ["csv", "tsv", "xlsx", "parquet"])
def test_any_table_becomes_any_other(kind, to):
    documents = list(nomen.read(saved(f"a.{kind}", TABLE_MAKERS[kind](ROWS))))
    documents[0].entities = [nomen.Entity(17, 21, "Lund", "LOC", "PPL")]
    with nomen.notes.collecting():
        nomen.write(documents, f"b.{to}")
    first, second = nomen.read(f"b.{to}")
    names = first.fields.pop("names")
    assert (first.text, first.fields, second.text) == (TEXTS[0], FIELDS[0], TEXTS[1])
    assert names[0]["text"] == "Lund" if to == "parquet" else names == "Lund (LOC/PPL)"


SAVED = {
    "title": ("Enkät, våren 2024\n\nExporterad:;2024-01-02\n" + PLAIN).encode(),
    "padded title": ("Enkät;;\n;;\n" + PLAIN + ";;\n\n").encode(),
    "declared": ("sep=;\r\n" + PLAIN.replace("\n", "\r\n")).encode("cp1252"),
    "mark": PLAIN.encode("utf-8-sig"),
    "unicode text": PLAIN.replace(";", "\t").encode("utf-16"),
    "old mac": PLAIN.replace("\n", "\r").encode(),
    "bars, no last line end": PLAIN.replace(";", "|").strip().encode(),
    "empty rows": PLAIN.replace("\n", "\n\n").encode(),
    "spaced": "".join(", ".join(f'"{cell}"' for cell in row) + "\n" for row in ROWS).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_csv_as_people_save_it_is_read_and_keeps_its_bytes(way):
    assert read("a.csv", SAVED[way]) == list(zip(TEXTS, FIELDS, strict=True))
    nomen.write(nomen.read("a.csv"), "b.csv")
    assert [(d.text, d.fields) for d in nomen.read("b.csv")] == [
        (text, fields | {"names": ""}) for text, fields in zip(TEXTS, FIELDS, strict=True)
    ]
    after = iter(Path("b.csv").read_bytes())
    assert all(byte in after for byte in SAVED[way])


@pytest.mark.parametrize("separator", ",;\t")
def test_any_cells_come_back(separator):
    pieces, rng = ['"', ",", ";", "\t", "\n", "\r\n", " ", "Åsa", "ler", "😀", "=1"], random.Random(1)
    for _ in range(30):
        rows = [[str(n), *("".join(rng.choices(pieces, k=rng.randrange(6))) for _ in "ab")] for n in range(8)]
        csv.writer(out := io.StringIO(), delimiter=separator).writerows([["n", "text", "more"], *rows])
        assert read("a.csv", out.getvalue(), text_column="text") == [(b, {"n": a, "more": c}) for a, b, c in rows]


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        (
            "a.tsv",
            'n\ttext\n1\t"Hej" sa Åsa\n2\t"Vi ses i Hjo\n3\tsa hon då"\n',
            ['"Hej" sa Åsa', '"Vi ses i Hjo', 'sa hon då"'],
        ),
        ("a.csv", "text\nHej, sa Åsa i dag\nVi ses snart, i Hjo\n", ["Hej, sa Åsa i dag", "Vi ses snart, i Hjo"]),
        ("a.csv", "1,Vi ses i Hjo\n2,Hon bor i Lund\n", ["Vi ses i Hjo", "Hon bor i Lund"]),
        ("a.csv", "Ålder,Vad tycker du om oss?\n42,Ni är bra på allt\n", ["Ni är bra på allt"]),
        ("a.csv", ",text\n0,Vi ses i Hjo\n1,\n2,Hon bor i Lund\n", ["Vi ses i Hjo", "", "Hon bor i Lund"]),
        ("a.csv", "namn,brev\nAnna Maria Berg,Vi ses i Hjo\n", ["Vi ses i Hjo"]),
        (
            "a.csv",
            "Namn;Ort;\nÅsa;Hjo;Vi ses då\nPer;Lund;Vi ses där\nEva;Lund;Nej inte så\n",
            ["Vi ses då", "Vi ses där", "Nej inte så"],
        ),
        (
            "a.csv",
            "Namn;Vad tyckte du om oss?\nÅsa;Helt ok\nPer;Vi ses där i dag\nEva;Nej inte så\n",
            ["Helt ok", "Vi ses där i dag", "Nej inte så"],
        ),
        ("a.csv", "Vi ses i Hjo\nHon bor i Lund\n", ["Vi ses i Hjo", "Hon bor i Lund"]),
        ("a.csv", "", []),
    ],
)
def test_the_texts_are_found(name, content, texts):
    assert [text for text, _ in read(name, content)] == texts


@pytest.mark.parametrize(
    ("content", "column", "cause"),
    [
        ("fråga,svar\nVar bor du nu,Jag bor i Hjo\n", None, "several columns hold text; .* 'fråga', 'svar'"),
        ("namn,ort\nÅsa,Hjo\n", None, "no column plainly holds text; .* 'namn', 'ort'"),
        (PLAIN, "body", "no column 'body'; its columns are 'nr', 'ort', 'svar'"),
        (PLAIN + "9;Hjo;ett;två\n", None, "a.csv:4: the row has 4 cells"),
        (PLAIN + '9;Hjo;"Vi ses\n', None, "a.csv:4: a quotation mark"),
    ],
)
def test_what_is_in_doubt_is_refused(content, column, cause):
    with pytest.raises(NomenError, match=cause):
        read("a.csv", content, text_column=column)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", "parquet"])
def test_a_file_that_is_cut_short_is_refused(kind):
    with pytest.raises(NomenError, match=f"a.{kind}: "):
        read(f"a.{kind}", TABLE_MAKERS[kind](ROWS)[:600])


def test_the_command_writes_the_table_or_its_mentions():
    saved("a.csv", PLAIN)
    assert in_process("tag", "a.csv")[0].splitlines()[:2] == ["nr;ort;svar;names", f'007;Hjo;{TEXTS[0]};"{NAMES}"']
    rows = list(csv.DictReader(io.StringIO(in_process("tag", "a.csv", "--to", "mentions")[0][1:])))
    assert [(row["nr"], row["text"]) for row in rows][:2] == [("007", "Ylva Öberg"), ("007", "Lund")]
    assert in_process("tag", "a.csv", "--to", "csv")[0].startswith("\ufeffdocument,start,end,before,text,")


def test_another_column_called_text_is_not_lost():
    for name, content in (("a.csv", "text,body\nx,Hjo\n"), ("a.jsonl", '{"text": "x", "body": "Hjo"}\n')):
        line = json.loads(in_process("convert", saved(name, content), "--text-column", "body", "--to", "jsonl")[0])
        assert (line["text"], line["original_text"]) == ("Hjo", "x")


def test_several_tables_get_the_columns_of_all():
    nomen.write([*nomen.read(saved("a.csv", PLAIN)), *nomen.read(saved("b.csv", "svar,år\nVi ses i Hjo,1\n"))], "c.csv")
    assert Path("c.csv").read_text("utf-8-sig").splitlines()[::3] == ["nr,ort,svar,år,names", ",,Vi ses i Hjo,1,"]


def test_text_never_becomes_a_formula():
    document = nomen.Document("=HYPERLINK(A1)", "@a", fields={"n": "-5", "r": "<r>a</r>"})
    document.entities = [nomen.Entity(0, 10, "=HYPERLINK", "ORG")]
    nomen.write(document, "a.csv", "table")
    assert Path("a.csv").read_text().splitlines()[1] == "'@a,'=HYPERLINK(A1),-5,<r>a</r>,'=HYPERLINK (ORG)"
    nomen.write(document, "a.xlsx")
    cells = openpyxl.load_workbook("a.xlsx").active[2]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in cells] == ["@a", "=HYPERLINK(A1)", "-5", "<r>a</r>", "=HYPERLINK (ORG)"]


def test_a_workbook_keeps_all_else():
    book = openpyxl.Workbook()
    book.active.append(["Summa", 3])
    book.active.append([1, 2])
    for title in ("Vår", "Höst"):
        sheet = book.create_sheet(title)
        sheet["B2"] = "En enkät"
        for number, row in enumerate([("nr", "dag", "svar", None), (7, datetime.date(2024, 1, 2), TEXTS[0], "=B5*2")]):
            for column, value in enumerate(row, 2):
                sheet.cell(4 + number, column, value)
        sheet["B5"].number_format = sheet["F5"].number_format = sheet["H5"].number_format = "000"
    book.save("a.xlsx")
    assert "passed over 1 sheet" in in_process("tag", "a.xlsx", "-o", "b.xlsx")[1][0]
    sheet = (tagged := openpyxl.load_workbook("b.xlsx"))["Höst"]
    assert [sheet[at].value for at in ("B2", "E5", "F4", "F5")] == ["En enkät", "=B5*2", "names", NAMES]
    assert (sheet["B5"].number_format, tagged.active["B1"].value) == ("000", 3)
    with nomen.notes.collecting():
        last = list(nomen.read("a.xlsx"))[-1]
    assert last.id == "a.xlsx:Höst:1"
    assert last.fields.items() >= {"nr": 7, "dag": "2024-01-02", "sheet": "Höst"}.items()


def test_parquet_keeps_its_types():
    columns = {
        "when": pa.array([1, None] * 150, pa.timestamp("ns", "UTC")),
        "price": [Decimal("1.10"), None] * 150,
        "kind": pa.array(["a", "b"] * 150).dictionary_encode(),
        "tags": [[{"a": 1}], []] * 150,
        "body": [TEXTS[0], None] * 150,
    }
    pq.write_table(pa.table(columns, metadata={"by": "us"}), "a.parquet")
    in_process("tag", "a.parquet", "-o", "b.parquet")
    tagged = pq.read_table("b.parquet")
    assert tagged.drop_columns("names").equals(pq.read_table("a.parquet"))
    assert tagged.schema.metadata[b"by"] == b"us"
    assert [name["text"] for name in tagged["names"][298].as_py()] == ["Ylva Öberg", "Lund"]
    assert next(nomen.read("a.parquet")).to_dict()["price"] == "1.10"


@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet"])
def test_any_number_of_jobs_gives_the_same(kind):
    saved(f"a.{kind}", TABLE_MAKERS[kind]([ROWS[0], *((str(n), "x" * 600, TEXTS[n % 2]) for n in range(1200))]))
    for jobs in (1, 2):
        in_process("tag", f"a.{kind}", "-j", jobs, "-o", f"{jobs}.{kind}")
    assert Path(f"1.{kind}").read_bytes() == Path(f"2.{kind}").read_bytes()
    assert [document.fields["nr"] for document in nomen.read(f"2.{kind}")] == list(map(str, range(1200)))


def test_the_page_takes_a_table_and_its_column():
    client, data = create_app(lang="sv").test_client(), TABLE_MAKERS["xlsx"](ROWS)
    answer = client.post("/api/tag", data={"file": (io.BytesIO(data), "a.xlsx"), "text_column": "ort"})
    assert [document["text"] for document in answer.json["documents"]] == ["Hjo", "Åmål"]
    answer = client.post("/api/tag", data={"file": (io.BytesIO(data), "a.xlsx"), "to": "xlsx"})
    assert openpyxl.load_workbook(io.BytesIO(answer.data)).active["D2"].value == NAMES
