"""SUC as users have it, Sparv's XML, and the remixes."""

import bz2
import json
from collections import Counter

import pytest
from format_support import marked, read, refusal, written
from lxml import etree
from support import assert_refused, nomen, shared

from nomen import load
from nomen.corpora import read_corpus, with_entities_from
from nomen.corpora.remix import balanced_split, with_tags

SUCX = """<corpus id="mini"><text id="t1" genre="news"><paragraph>
<sentence id="s1">
  <ne ex="ENAMEX" type="PRS" subtype="HUM" name="Eva Tjärn"><name type="person">
    <w pos="PM">Eva</w>
    <w pos="PM">Tjärn</w>
  </name></ne>
  <w pos="VB">Kom</w>
  <ne ex="TIMEX" type="TME" subtype="DAT"><w pos="AB">igår</w></ne>
</sentence>
<sentence id="s2">
  <name type="inst"><ne ex="ENAMEX" type="LOC" subtype="PPL"><w pos="PM">Norge</w></ne></name>
  <w pos="VB">vann</w>
</sentence>
<sentence id="s3"><name type="other"><w pos="PM">Lucia</w></name></sentence>
</paragraph></text></corpus>"""
SGML = """<!DOCTYPE tei.2 SYSTEM "suc.dtd">
<TEI.2><teiHeader><title>Prov</title><name>Redaktören</name></teiHeader>
<text id=xa01><body><p><s id=xa01-001>
<NAME TYPE=PERSON>
<w n=1>&Aring;sa<ana><ps>PM<m>NOM<b>Åsa</w>
<w n=2>Tjärn<ana><ps>PM<m>NOM<b>Tjärn</w>
</NAME>
<w n=3>sover<ana><ps>VB<m>PRS AKT<b>sova</w>
<d n=4>.<ana><ps>MAD<b>.</d>
</s><s id=xa01-002><name type=place><w n=5>Åre<ana><ps>PM<b>Åre</w></name></s></p></body></text></TEI.2>"""


def names(document):
    return [(entity.text, entity.label, entity.type) for entity in document.entities]


def remixed(*options):
    result = nomen("convert", "--to", "kblab", *options, stdin=SUCX)
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("content", [SUCX, SUCX.replace("<w ", "<token ").replace("</w>", "</token>")])
def test_sucx_gives_its_manual_names_however_they_nest(content):
    [document] = read("suc3.xml.bz2", bz2.compress(content.encode()))
    assert (document.id, document.text) == ("t1", "Eva Tjärn Kom igår\nNorge vann\nLucia")
    assert names(document) == [("Eva Tjärn", "person", "PRS"), ("Norge", "inst", "ORG"), ("Lucia", "other", "")]
    assert [entity.label for entity in with_entities_from(document, "ne").entities] == ["PRS", "TME", "LOC"]


def test_a_name_in_pieces_is_one_name():
    pieces = '<ne type="ORG" _overlap="1"><w>Bo</w></ne><hi><ne type="ORG" _overlap="1"><w>AB</w></ne><w>går</w></hi>'
    [document] = read("a.xml", f"<corpus><sentence>{pieces}</sentence></corpus>")
    document.entities[0].subtype = "CRP"
    [back] = read("a.xml", written("sparv", document))
    assert [(e.text, e.type, e.subtype) for e in back.entities] == [("Bo AB", "ORG", "CRP")]


def test_tagging_replaces_the_automatic_names_and_keeps_the_rest():
    words = '<ne type="WRK"><token pos="PP" _tail="\\s">I</token></ne><token pos="PM" lemma="|x|">Stockholm</token>'
    [document] = read("a.xml", f'<corpus id="c"><text n="1"><p><sentence>{words}</sentence></p></text></corpus>')
    root = etree.fromstring(written("sparv", load("sv", retag=True).tag(document)))
    [found] = root.iter("ne")
    assert dict(found.attrib) == {"ex": "ENAMEX", "name": "Stockholm", "subtype": "PPL", "type": "LOC"}
    assert root.xpath("/corpus[@id='c']/text[@n='1']/p/sentence/ne/token/@lemma") == ["|x|"]


def test_tagging_sucx_leaves_its_manual_names():
    root = etree.fromstring(nomen("tag", "--from", "sparv", stdin=SUCX).stdout.encode())
    assert root.xpath("//name/@type") == ["person", "inst", "other"]
    assert root.xpath("//sentence[@id='s2']//ne/@name") == ["Norge"]


def test_sparv_holds_subtype_and_role():
    document = marked("[Norge LOC/PPL] sade nej.")
    document.entities[0].role = "ORG"
    [entity] = read("a.xml", written("sparv", document))[0].entities
    assert (entity.type, entity.subtype, entity.role) == ("LOC", "PPL", "ORG")


@pytest.mark.parametrize("name", ["xa01.sgml", "xa01.xml", "xa01"])
def test_suc_2_with_tokens(name):
    [document] = read(name, SGML.encode("latin-1"))
    assert (document.id, document.text) == ("xa01", "Åsa Tjärn sover .\nÅre")
    assert names(document) == [("Åsa Tjärn", "person", "PRS"), ("Åre", "place", "LOC")]


def test_suc_2_as_running_text():
    [document] = read("a.txt", "Hunden <NAME TYPE=ANIMAL>Rex </name>sov i <NAME TYPE=PLACE>Åre</>, 2 < 3.")
    assert document.text == "Hunden Rex sov i Åre, 2 < 3."
    assert names(document) == [("Rex", "animal", "PRS"), ("Åre", "place", "LOC")]


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.xml", SUCX.replace(">vann<", "><"), "a.xml:12: an empty <w>"),
        ("a.xml", SUCX[:-20], "not well-formed XML"),
        ("a.sgml", "Hej\n<NAME TYPE=PERSON>Eva", "a.sgml:2: this <name> is never closed"),
        ("a.sgml", "Eva</NAME>", "a.sgml:1: </name> closes no name"),
    ],
)
def test_a_malformed_file_gets_its_line_and_cause(name, content, told):
    assert told in refusal(name, content)


def test_simple_tags_keep_the_sentences_where_both_layers_agree():
    assert remixed("--tags", "simple")[:1] == [
        {
            "id": "s1",
            "tokens": ["Eva", "Tjärn", "Kom", "igår"],
            "pos_tags": ["PM", "PM", "VB", "AB"],
            "ner_tags": ["B-PRS", "I-PRS", "O", "B-TME"],
        }
    ]


@pytest.mark.parametrize(
    ("manual", "automatic", "expected"),
    [
        ("B-person O B-person", "B-PRS O O", "B-PRS O B-PRS"),
        ("B-person O O", "O O O", "B-PRS O O"),
        ("O O O", "B-TME O B-PRS", "B-TME O O"),
        ("B-other O O", "O O O", "O O O"),
        ("B-myth I-myth O", "B-PRS O B-MSR", "B-PRS I-PRS B-MSR"),
        ("B-inst O O", "B-LOC O O", "B-LOC O O"),
        ("B-inst I-inst O", "B-LOC I-LOC O", None),
        ("B-person O O", "B-LOC O O", None),
        ("B-person O O", "B-PRS I-PRS O", None),
        ("B-person I-person O", "O B-PRS O", None),
        ("B-person O O", "B-PRS O B-LOC", None),
        ("B-other O O", "O O B-TME", None),
    ],
)
def test_only_a_clash_drops_a_sentence_from_the_simple_tags(manual, automatic, expected):
    rows = [(manual, automatic), ("O O O", "O O O")]
    lines = [json.dumps({"tokens": list("abc"), "ner_tags": a.split(), "swener_tags": b.split()}) for a, b in rows]
    result = written("kblab", *with_tags(read("a.jsonl", "\n".join(lines)), "simple"))
    assert [" ".join(json.loads(line)["ner_tags"]) for line in result.splitlines()][:-1] == [expected] * bool(expected)


def test_mapped_tags_drop_only_the_sentences_with_other():
    assert [record["ner_tags"] for record in remixed("--tags", "mapped")] == [
        ["B-PRS", "I-PRS", "O", "O"],
        ["B-ORG", "O"],
    ]


def test_letter_case():
    assert [(r["id"], " ".join(r["tokens"])) for r in remixed("--case", "names-both")[:2]] == [
        ("s1", "Eva Tjärn Kom igår"),
        ("s1_lower", "eva tjärn Kom igår"),
    ]
    assert remixed("--case", "lower")[0]["tokens"] == ["eva", "tjärn", "kom", "igår"]


def test_a_split_is_seeded_and_keeps_twins_together(tmp_path):
    def split(seed):
        options = ("--split", "50/25/25", "--case", "both", "--seed", seed, "-o", tmp_path / "mix.jsonl.gz")
        nomen("convert", *options, stdin="".join(f"Eva{number} B-PER\n\n" for number in range(40)))
        return [[d.text for d in read_corpus(tmp_path / f"mix-{part}.jsonl.gz")] for part in ("train", "dev", "test")]

    parts = split(1)
    assert [len(part) for part in parts] == [40, 20, 20]
    assert all([text.lower() for text in part[::2]] == part[1::2] for part in parts)
    assert split(1) == parts != split(2)


def test_every_label_gets_its_share():
    def counts(documents):
        return Counter(entity.label for document in documents for entity in document.entities)

    corpus = list(read_corpus(shared("data/sv/suc/train.jsonl.gz")))
    for share, part in zip((0.7, 0.15, 0.15), balanced_split(corpus, (70, 15, 15)), strict=True):
        for label, total in counts(corpus).items():
            assert counts(part)[label] == pytest.approx(share * total, abs=2, rel=0.02)


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (["--split", "70/15/15"], "give a file name"),
        (["--split", "70"], "two or three"),
        (["--tags", "simple"], "mapped"),
    ],
)
def test_a_remix_that_cannot_be_made(options, told):
    assert_refused(nomen("convert", *options, stdin="Eva\tB-person\n"), told)
