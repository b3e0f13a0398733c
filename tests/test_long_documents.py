"""A long document is packed and written in parts, with the same result. bench/memory.py measures what that saves."""

import gzip
import pickle
from dataclasses import replace

import pytest
from batch_support import make
from click.testing import CliRunner
from format_support import read, refusal, spans, written
from support import assert_refused, nomen

from nomen import Document, NomenError
from nomen.cli import tag
from nomen.formats.columns import column_lines
from nomen.formats.table import FORMATS
from nomen.formats.xml.markup import records, source
from nomen.storage import limits, packed
from nomen.text import sections

TEXT = "Anna Berg bor i Uppsala.\nHon kom den 3 maj.\n\n" * 12


@pytest.fixture
def all_is_long(monkeypatch):
    def make_it_so():
        monkeypatch.setattr(packed, "BLOCK_WEIGHT", 20)
        monkeypatch.setattr(sections, "MAX_UNCUT_CHARACTERS", 100)
        monkeypatch.setattr(sections, "SECTION_CHARACTERS", 100)
        monkeypatch.setattr(records, "MANY_ROWS", 10)
        monkeypatch.setattr(records, "_BLOCK_ROWS", 4)
        monkeypatch.setattr(source, "CHUNK", 7)

    return make_it_so


def test_a_packed_list_reads_like_a_list(all_is_long):
    all_is_long()
    numbers = pickle.loads(pickle.dumps(packed.packed(range(100), lambda _: 2)))
    assert isinstance(numbers, packed.Packed)
    assert (numbers, numbers[-1], numbers[5:30:7], len(numbers)) == (list(range(100)), 99, [5, 12, 19, 26], 100)


@pytest.mark.parametrize(("name", "file"), [("conll", "a.conll"), ("conllu", "a.conllu"), ("sparv", "a.xml")])
def test_tokens_are_read_and_written_the_same(tagger, all_is_long, name, file):
    document = replace(tagger.tag(TEXT), id="a")
    content = written(name, document)
    [whole] = read(file, content)
    outputs = [written(to, whole) for to in ("conll", "conllu", "kblab", "sparv")]
    all_is_long()
    [long] = read(file, content)
    assert isinstance(long.sentences, packed.Packed)
    assert (long.text, long.sentences, long.entities) == (whole.text, whole.sentences, whole.entities)
    assert [written(to, long) for to in ("conll", "conllu", "kblab", "sparv")] == outputs
    assert written(name, document) == content


def test_tei_gets_the_same_tags(tagger, all_is_long):
    words = "".join(f"<t:w>{word}</t:w>\n" for word in TEXT.replace(".", " . 😀").split())
    content = f'<t:TEI xmlns:t="urn:t"><t:text><t:p>{words}</t:p></t:text></t:TEI>'
    [whole] = tagger.tag_many(read("a.xml", content))
    expected = written("tei", whole)
    all_is_long()
    [long] = read("a.xml", content)
    assert written("tei", long).decode() == content
    assert written("tei", replace(long, entities=whole.entities)) == expected != content.encode()


@pytest.mark.parametrize("row", ["{0}\tx\t{1}\n", "1\t{0}\t_\t_\t_\t_\t_\t_\t_\tname={1}\n"])
def test_a_file_with_no_blank_line_is_cut_between_names_and_comes_back(monkeypatch, row):
    tokens = [("Anna", "B-PER"), (".", "I-PER"), ("Berg", "I-PER"), ("kom", "O"), (".", "O")] * 9
    content, name = "".join(row.format(*token) for token in tokens) + "\n", "conllu" if row[0] == "1" else "conll"
    [whole] = read(f"a.{name}", content)
    monkeypatch.setattr(column_lines, "MAX_ROWS", 7)
    [cut] = read(f"a.{name}", content)
    assert list(map(len, cut.sentences)) == [10, 10, 10, 10, 5]
    assert (cut.text, spans(cut), written(name, cut).decode()) == (whole.text, spans(whole), content)


@pytest.mark.parametrize("to", ["xml", "jsonl", "csv", "conllu"])
def test_a_long_document_among_short_ones(tmp_path, all_is_long, to):
    make(tmp_path, {"in/a.txt": "Till Uppsala.", "in/b.txt": TEXT, "in/c.txt": "Till Uppsala."})

    def outputs(name):
        for output in (f"{tmp_path}/{name}.out", f"{tmp_path}/{name}/"):
            result = CliRunner().invoke(tag.command, [f"{tmp_path}/in", "--to", to, "-o", output, "--skip", "dca"])
            assert not result.exception
        return [file.read_bytes() for file in (tmp_path / f"{name}.out", *(tmp_path / name).glob("b.*"))]

    whole = outputs("whole")
    all_is_long()
    assert outputs("long") == whole


@pytest.mark.parametrize(
    ("name", "opening", "repeated", "told"),
    [
        ("a.xml.gz", "<TEI><text>", "<lb/>", "it is larger than 96 MB (with 4 bytes for each tag)"),
        ("a.xmi.gz", "<XMI>", "<a/>", "it is larger than 128 MB (with 30 bytes for each tag and attribute)"),
        ("a.jsonl.gz", '{"text": "a", "b": [', "[],", "a document is larger than 512 MB (with 8 bytes"),
    ],
)
def test_dense_markup_is_refused_before_it_is_parsed(tmp_path, name, opening, repeated, told):
    content = gzip.compress(opening.encode()) + gzip.compress(repeated.encode() * 500_000) * 64
    make(tmp_path, {name: content})
    assert_refused(nomen("convert", name, cwd=tmp_path), name, told)


def test_a_stored_document_opens_though_it_is_past_the_limit_on_text():
    text = "a" * (130 << 20)
    for name, content in (
        ("a.xml", f'<nomen version="1"><document id="a" xml:lang="sv">{text}</document></nomen>'),
        ("a.jsonl", f'{{"text": "{text}"}}\n'),
    ):
        assert [len(document.text) for document in read(name, content)] == [len(text)]


def test_the_limit_is_on_a_document_and_not_on_a_file(monkeypatch):
    monkeypatch.setitem(vars(FORMATS["conll"]), "limit", limits.Limit(3))
    sentence = f"{'a' * 500}\tO\n\n"
    assert len(read("a.conll", sentence * 8000)) == 8000
    assert "a document is larger than 3 MB" in refusal("a.conll", "-DOCSTART- O\n\n" + sentence * 8000)


def test_the_limit_on_columns():
    assert "a.conll:2: more than 1,000 columns" in refusal("a.conll", "Lund\tB-LOC\n" + "a\t" * 1001)


def test_a_writer_that_holds_all_of_a_document_has_a_limit():
    with pytest.raises(NomenError, match="a: as xmi, it is larger than 48 MB"):
        written("xmi", Document("a" * (49 << 20), "a"))


def test_the_limit_on_names(tagger, tmp_path, monkeypatch, all_is_long):
    monkeypatch.setattr(limits, "MAX_NAMES", 20)
    assert "more than 20 names" in refusal("a.conll", "Lund\tB-LOC\n" * 21)
    assert "more than 20 names" in refusal("a.xml", f"<TEI><text>{'<rs>Lund</rs>' * 21}</text></TEI>")
    make(tmp_path, {"in/a.txt": TEXT, "in/b.txt": "Till Uppsala."})
    result = CliRunner().invoke(tag.command, [f"{tmp_path}/in", "-o", f"{tmp_path}/out/"])
    assert "a.txt: it has more than 20 names" in result.stderr
    assert [file.name for file in (tmp_path / "out").glob("*.xml")] == ["b.xml"]
    all_is_long()
    with pytest.raises(NomenError, match="more than 20 names"):
        tagger.tag(TEXT)
