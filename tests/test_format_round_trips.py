"""What a format can hold comes back from it."""

import gzip
import json
from dataclasses import replace
from itertools import islice

import pytest
from format_support import read, spans, written
from hypothesis import given
from hypothesis import strategies as st
from support import shared

from nomen import Document, Entity
from nomen.core.tags import METHODS, TAGS
from nomen.formats.choosing import input_format
from nomen.formats.output import save
from nomen.formats.table import FORMATS
from nomen.storage.files import Input

WORDS = ["Ylva", "Åre", "A\u030are", "😀", "👩‍🔬", "𝔄", "<b>", "&amp;", "]]>", '"', "'", "=1+1", "\\n", ".", "\ufeff"]
SPACES = [" ", "  ", "\n", "\r\n", "\r", "\t", "\n\n", "\r\n\r\n", "\u2028", "\x85", "\u00a0"]
NOT_IN_XML = ["\x0c", "\x1b", "\ufffe"]
FILES = {"xml": "a.xml", "jsonl": "a.jsonl", "label-studio": "a.json", "tei": "a.xml", "xmi": "a.xmi", "brat": "a.zip"}


@st.composite
def documents(draw, more=()):
    anything = st.lists(st.sampled_from([*WORDS, *SPACES, *more]), max_size=4).map("".join)
    word = st.sampled_from(WORDS)
    names = st.one_of(word, st.tuples(word, anything, word).map("".join))
    text, entities = draw(anything), []
    for name in draw(st.lists(names, max_size=4)):
        type_, subtype = draw(st.sampled_from(sorted(TAGS))).split("/")
        role = draw(st.sampled_from(["", "ORG"])) if type_ == "LOC" else ""
        entity = Entity(len(text), len(text + name), name, type_, subtype, draw(st.sampled_from(METHODS)), "a.b", role)
        entities.append(replace(entity, confidence=draw(st.sampled_from([None, 0.25]))))
        text += name + draw(anything)
    return Document(text, draw(st.sampled_from(["a", 'Å <"1">', "😀"])), "sv", entities)


@pytest.mark.parametrize("name", ["xml", "jsonl", "label-studio"])
@given(st.lists(documents([*NOT_IN_XML, "\ud800 ", "\0"]), min_size=1, max_size=2))
def test_these_formats_hold_everything(name, originals):
    back = read(FILES[name], written(name, *originals))
    assert [(d.id, d.text, d.entities) for d in back] == [(d.id, d.text, d.entities) for d in originals]


@pytest.mark.parametrize(("name", "more"), [("tei", []), ("xmi", []), ("brat", NOT_IN_XML)])
@given(data=st.data())
def test_these_formats_hold_the_text_and_the_tags(name, more, data):
    original = data.draw(documents(more))
    [back] = read(FILES[name], written(name, original))
    assert (back.text, spans(back)) == (original.text, spans(original))
    assert all(entity.method == "manual" for entity in back.entities)
    assert name == "brat" or (back.id, back.lang) == (original.id, "sv")


@pytest.mark.parametrize("name", ["tei", "xmi"])
def test_a_space_stands_for_what_xml_cannot_hold(name):
    [back] = read(FILES[name], written(name, Document("a\x0cLund", entities=[Entity(2, 6, "Lund", "LOC", "PPL")])))
    assert (back.text, spans(back)) == ("a Lund", [(2, 6, "Lund", "LOC", "PPL", "")])


@pytest.mark.parametrize("name", ["xmi", "brat", "label-studio"])
def test_a_schemes_label_comes_back_with_its_type(name):
    entity = Entity(0, 4, "Ylva", "PRS", "HUM", label="person")
    [back] = read(FILES[name], written(name, Document("Ylva", entities=[entity])))
    assert [(e.type, e.label) for e in back.entities] == [("PRS", "person")]


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("xml", "a.xml.gz"),
        ("jsonl", "a.jsonl.xz"),
        ("label-studio", "a.json.bz2"),
        ("tei", "a.xml"),
        ("xmi", "a.zip"),
        ("brat", "a.zip"),
    ],
)
def test_the_round_on_the_riksdag_documents(tagger, tmp_path, name, file):
    with gzip.open(shared("data/sv/riksdag/interpellations.jsonl.gz")) as lines:
        tagged = [tagger.tag(json.loads(line)["text"]) for line in islice(lines, 0, 400, 20)]
    save(tagged, FORMATS[name], tmp_path / file)
    source = Input(tmp_path / file)
    assert input_format(source).name == name
    assert [(d.text, spans(d)) for d in FORMATS[name].read(source)] == [(d.text, spans(d)) for d in tagged]
