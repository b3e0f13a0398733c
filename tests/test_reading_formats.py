"""The outputs that are for people to read: tables, the page and the terminal."""

import csv
import io
import re

from format_support import marked, written
from lxml import html


def table(format_name, *documents):
    content = written(format_name, *documents)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def index(*texts):
    return {row["name"]: (int(row["mentions"]), int(row["documents"])) for row in table("index", *map(marked, texts))}


def test_a_mention_has_whole_words_of_context_on_one_line():
    [row] = table("csv", marked("långt " * 20 + 'sa "hon",\r\n[Åsa PRS/HUM] ' + "vidare " * 20))
    assert (row["text"], row["start"], row["subtype"]) == ("Åsa", "131", "HUM")
    assert re.fullmatch('(långt )+sa "hon",', row["before"]) and set(row["after"].split()) == {"vidare"}


def test_a_formula_stays_text():
    document = marked("\t=1+1 [@SUM(A1) ORG/CRP] -2", "+id")
    [row] = table("csv", document)
    assert [row[key] for key in ("document", "before", "text", "after")] == ["'+id", "'=1+1", "'@SUM(A1)", "'-2"]
    assert [(row["name"], row["forms"]) for row in table("index", document)] == [("'@SUM(A1)", "'@SUM(A1) (1)")]


def test_the_index_gathers_genitives_short_forms_and_acronyms():
    assert index(
        "[Bergs PRS/HUM] bil. [Ylva\nBerg PRS/HUM], [Ylva PRS/HUM], [YLVA BERGS PRS/HUM] [i dag TME/DAT]",
        "[Ylva Bergs PRS/HUM] på [Norra Verket ORG/CRP] ([NV ORG/CRP]). [NV:s ORG/CRP] i [Stock-\nholm LOC/PPL]",
        "[Stockholms LOC/PPL] och [Paris LOC/PPL]",
    ) == {"Ylva Berg": (5, 2), "Norra Verket": (3, 1), "Stockholm": (2, 2), "Paris": (1, 1)}


def test_the_index_keeps_apart_what_may_be_different_names():
    names = index("[Ylva Berg PRS/HUM], [Per Berg PRS/HUM], [Andrea PRS/HUM]", "[Andreas PRS/HUM] [Ylva PRS/HUM]")
    assert names == dict.fromkeys(["Ylva Berg", "Per Berg", "Andrea", "Andreas", "Ylva"], (1, 1))


def test_markup_in_a_text_stays_text_in_the_page():
    document = marked('<script>a()</script> [<img src="x"> PRS/HUM] &amp;', "</title><script>")
    document.entities[0].rule = document.entities[0].label = '"><script>'
    page = html.fromstring(written("html", document))
    assert not page.xpath("//script | //img | //link | //*[@src]")
    assert page.find_class("text")[0].text_content() == document.text
    assert page.findtext(".//title") == document.id
    assert [mark.text for mark in page.find_class("PRS")] == ['<img src="x">', "Person 1"]


def test_a_terminal_gets_only_nomens_own_codes():
    shown = written("ansi", marked("\x1bc\x9b[Åsa PRS/HUM]\r\n")).decode()
    assert shown == "\ufffdc\ufffd\x1b[1;33mÅsa\x1b[0;2m[PRS/HUM]\x1b[0m\r\n"
