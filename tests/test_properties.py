"""What holds for any text, in every language."""

from functools import cache
from unittest import mock

import pytest
from batch_support import SENTENCES
from format_support import read, written
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import nomen
from nomen.formats.xml.safe_xml import NOT_IN_XML
from nomen.storage.resources import SCHEMAS
from nomen.text.language import language_codes

WORDS = [*" ".join(SENTENCES).split(), "New York", "Volvo AB", "(EU)", "den 3 maj", "K.-G.", "von", "S:t", "]]>", "&"]
GAPS = [" ", " ", " ", "", "\n", "\r\n", "\r", "-\n", ". ", "\u00ad", "\x1e", "\f", "\0", "\u0301", "\ud800", "\u200b"]
ANYTHING = st.text(st.characters(exclude_categories=()), max_size=8)
TEXTS = st.lists(st.tuples(st.sampled_from(WORDS) | ANYTHING, st.sampled_from(GAPS)).map("".join), max_size=25).map(
    "".join
)
SCHEMA = etree.XMLSchema(file=SCHEMAS / "nomen.xsd")
tagger_for = cache(nomen.load)
in_every_language = pytest.mark.parametrize("lang", language_codes())


@in_every_language
@given(TEXTS)
def test_any_text_gives_valid_xml_that_holds_it(lang, text):
    document = tagger_for(lang).tag(text)
    root = etree.fromstring(content := written("xml", document))
    SCHEMA.assertValid(root)
    assert root[0].xpath("string()") == NOT_IN_XML.sub(" ", text)
    assert read("a.xml", content) == [document]


@in_every_language
@given(TEXTS)
def test_spans_are_in_order_and_never_overlap(lang, text):
    done = 0
    for entity in tagger_for(lang).tag(text).entities:
        assert done <= entity.start < entity.end
        assert entity.text == text[entity.start : entity.end] == entity.text.strip()
        done = entity.end


@given(st.lists(TEXTS, min_size=2, max_size=4))
def test_a_documents_tags_do_not_depend_on_its_neighbours(tagger, texts):
    together = list(tagger.tag_many(texts))
    for text, document in zip(texts, together, strict=True):
        # With nothing memoised, as in a worker that has just started.
        tagger_for("sv")._workings._forget()
        assert tagger_for("sv").tag(text) == document


@given(st.lists(TEXTS, min_size=2, max_size=4), st.sampled_from(["WORDS", "SUMS", "STATES"]))
def test_a_full_memo_changes_no_tag(tagger, texts, memo):
    roomy = list(tagger.tag_many(texts))
    with mock.patch(f"nomen.engine.workings._MAX_{memo}", 0):
        assert list(tagger.tag_many(texts)) == roomy
