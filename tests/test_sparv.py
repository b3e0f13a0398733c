"""Sparv's XML keeps all that stands around its tokens."""

import re

import pytest
from format_support import read, written
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from support import nomen

from nomen.formats.xml import sparv
from nomen.notes import collecting, summary

WORDS = '<token _tail="\\s">Till</token><token>Uppsala</token>'
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def tagged(tagger, content):
    return written("sparv", *tagger.tag_many(read("a.xml", content))).decode()


@pytest.mark.parametrize(
    ("shape", "ids"),
    [
        ('<dokument namn="B" år="1901">\n <text id="a"><sentence>{}</sentence></text>\n</dokument>', ["a"]),
        ('<dokument><sentence id="s"><text id="b">{}</text></sentence></dokument>', ["b"]),
        ('<text id="a" xml:lang="sv"><sentence>{}</sentence></text>', ["a"]),
        ('<corpus><text id="a"><sentence><name>{}</name></sentence></text></corpus>', ["a"]),
        ('<r><name><sentence id="a">{}</sentence></name></r>', ["a"]),
        (
            '<!-- c -->\n<corpus id="c"><title>A &amp; B</title><part n="1">x<file><text id="a"><!-- c -->'
            "<sentence>{0}</sentence></text></file><?pi ?></part><part>"
            '<sentence id="b">{0}</sentence></part><end/></corpus>',
            ["a", "b"],
        ),
    ],
)
def test_only_names_are_added(tagger, shape, ids):
    content = shape.format(WORDS)
    assert [(d.id, d.text) for d in read("a.xml", content)] == [(id_, "Till Uppsala") for id_ in ids]
    result = tagged(tagger, content)
    assert result.count('name="Uppsala"') == len(ids)
    assert re.sub("</?ne\\b[^>]*>", "", result) == f"{DECLARATION}{content}\n"


def _around(inner):
    return st.tuples(st.sampled_from(["text", "sentence", "p", "name"]), st.lists(inner, max_size=3).map("".join)).map(
        lambda pair: f"<{pair[0]}>{pair[1]}</{pair[0]}>"
    )


@given(st.lists(st.recursive(st.sampled_from([WORDS, "<a/>", "\n", "<!--c-->"]), _around, max_leaves=8), max_size=4))
def test_any_structure_comes_back_and_any_choice_of_its_texts_is_well_formed(parts):
    content = f"<r><sentence>{WORDS}</sentence>{''.join(parts)}</r>"
    documents = read("a.xml", content)
    assert sum(document.text.count("Uppsala") for document in documents) == content.count("Uppsala")
    before, after = (etree.fromstring(xml) for xml in (content, written("sparv", *documents)))
    assert etree.tostring(after, method="c14n") == etree.tostring(before, method="c14n")
    assert len(read("a.xml", written("sparv", *documents[::2]))) == len(documents[::2])


@pytest.mark.parametrize("roots", [("corpus", "corpus"), ("corpus", "dokument"), ("text", "dokument")])
def test_several_files_keep_their_roots_in_one_corpus(tmp_path, roots):
    for number, root in enumerate(roots):
        (tmp_path / f"{number}.xml").write_text(f'<{root} n="{number}"><sentence>{WORDS}</sentence></{root}>')
    result = etree.fromstring(nomen("convert", "0.xml", "1.xml", "--to", "sparv", cwd=tmp_path).stdout.encode())
    assert result.tag == "corpus"
    assert [(each.getparent().tag, each.getparent().get("n")) for each in result.iter("sentence")] == [
        (roots[0], "0"),
        (roots[1], "1"),
    ]


def test_a_persons_names_come_back_whatever_their_labels_and_outlast_tagging():
    conll = "Eva\tB-PER\ni\tO\nUppsala\tB-ORG\n\n"
    content = written("sparv", *read("a.conll", conll))
    assert written("conll", *read("a.xml", content)).decode() == conll
    assert etree.fromstring(nomen("tag", stdin=content).stdout.encode()).xpath("//ne[token='Uppsala']/@type") == ["ORG"]


def test_manual_names_that_come_late_are_read(monkeypatch):
    monkeypatch.setattr(sparv, "_HEAD_TOKENS", 1)
    late = f'<sentence><name type="work">{WORDS}</name></sentence>'
    with collecting() as notes:
        documents = read("a.xml", f"<corpus><sentence>{WORDS}</sentence>{late}</corpus>")
    assert [[entity.label for entity in document.entities] for document in documents] == [[], ["work"]]
    assert "1 text before the first manual name" in next(summary(notes))
