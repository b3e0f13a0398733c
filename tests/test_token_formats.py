"""CoNLL, CoNLL-U, HIPE and KBLab's JSON Lines."""

import gzip
import json
from dataclasses import replace
from itertools import islice

import conllu
import pytest
from format_support import marked, read, refusal, written
from hypothesis import given
from hypothesis import strategies as st
from support import nomen, shared
from test_format_round_trips import documents

from nomen import Document, Entity
from nomen.core.schemes import load_scheme
from nomen.corpora import read_corpus, token_column

ROWS = [("Ylva", "B-PER"), ("Tjärn", "I-PER"), ("bor", "O"), ("i", "O"), ("Åre", "B-LOC"), (";", "O")]
NAMES = [("Ylva Tjärn", "PER"), ("Åre", "LOC")]
TREEBANK = """\
# newdoc id = d1
# sent_id = s1
# text = Vom Inn kam Eva.
1-2\tVom\t_\t_\t_\t_\t_\t_\t_\t_
1\tVon\tvon\tADP\t_\t_\t3\tcase\t_\t_
2\tdem\tder\tDET\t_\t_\t3\tdet\t_\t_
3\tInn\tInn\tPROPN\t_\t_\t4\tobl\t_\tname=B-LOC|Note=river
4\tkam\tkommen\tVERB\t_\t_\t0\troot\t_\t_
4.1\tkam\tkommen\tVERB\t_\t_\t_\t_\t_\t_
5\tEva\tEva\tPROPN\t_\t_\t4\tnsubj\t_\tSpaceAfter=No|name=B-PER
6\t.\t.\tPUNCT\t_\t_\t4\tpunct\t_\t_

"""


def table(pattern, end="\n"):
    return "".join(pattern.format(token, tag, number) + end for number, (token, tag) in enumerate(ROWS, 1))


def names(*found):
    return [(entity.text, entity.label) for document in found for entity in document.entities]


def visible(found):
    """The text and the names with all spacing left out."""
    typed = [("".join(e.text.split()), e.type) for document in found for e in document.entities]
    return "".join("".join(document.text for document in found).split()), typed


@pytest.mark.parametrize(
    "content",
    [
        table("{0}\t{1}"),
        table("{0} {1}"),
        table("  {0}    {1}  "),
        table("{0}\t{1}\t\t", "\r\n") + "\t\t\t\r\n",
        table("{0}\t{1}", "\r"),
        table("{2}\t{0}\t{1}\t-\t-"),
        table("{0} NN I-NP {1}"),
        table("{0}\t{1}\tO"),
        table("{0}\t{1}").replace("B-", "I-"),
        table("{0}\t{1}").replace("B-", "").replace("I-", "").replace("\tO", " 0"),
        table("{0}\t{1}").replace("I-PER", "E-PER").replace("B-LOC", "S-LOC"),
        table("{0}\t{1}").replace("\tO", "\t"),
        table('"{0}";{1}'),
        table("{0},{1}"),
        table('"{0}"\t"{1}"'),
        table("{1}\t{0}"),
        table("{0}\t{1}").replace("I-PER", "i-per"),
        "Our gold\t\n\t\n" + table("{0}\t{1}"),
        "Token\tTag\n" + table("{0}\t{1}"),
        "Our gold\n\nNER\tWord\n" + table("{1}\t{0}"),
        "-DOCSTART- -X- O O\n\n" + table("{0} {1}"),
        "# a remark\n" + table("{0} {1}"),
        table("{0}\t{1}").encode("utf-16"),
        table("{0}\t{1}").encode("windows-1252"),
        table("{0}\t{1}").encode("utf-8-sig"),
    ],
)
def test_columns_as_people_save_them(content):
    [document] = read("gold.conll", content)
    assert (document.text, names(document)) == ("Ylva Tjärn bor i Åre ;", NAMES)
    assert [entity.type for entity in document.entities] == ["PRS", "LOC"]


def test_a_hash_sign_or_a_number_can_be_a_token():
    [document] = read("gold.txt", "1\tO\n#\tO\n#åre\tB-LOC\nt ex\tO\n")
    assert (document.text, names(document)) == ("1 # #åre t ex", [("#åre", "LOC")])


def test_a_sentence_is_a_document_until_documents_are_marked():
    sentence = "Hej\tO\n!\tO\n\n"
    assert [d.text for d in read("a.conll", sentence * 2)] == ["Hej !", "Hej !"]
    content = f"# newdoc id = x\n# text = Hej!\n{sentence * 2}-DOCSTART- -y7- O O\n\n{sentence}"
    assert [(d.id, d.text) for d in read("a.conll", content)] == [("x", "Hej!\nHej !"), ("y7", "Hej !")]


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.conll", table("{0}\t{1}") + "Lund\tB-\n", "a.conll:7: 'B-' is no tag"),
        ("a.conll", table("{0}\t{1}") + "Lund\tstad\n", "a.conll:7: 'stad' is no tag"),
        ("a.conll", table("{0}\tNN\t{1}") + "Lund\tB-LOC\n", "a.conll:7: 2 columns, where other lines have 3"),
        ("a.conll", table("{0}\t{1}") + "\tO\n", "a.conll:7: no token"),
        ("a.conll", "7\tVi bor i Åre nu.\n", "a.conll: its cells hold running text"),
        ("a.conllu", TREEBANK + "1\tLund\tLund\n", "a.conllu:13: 3 columns"),
        ("a.tsv", "TOKEN\tNE-COARSE-LIT\tMISC\nLund\tB-LOC\n", "a.tsv:2: 2 columns, where the header has 3"),
        ("a.jsonl", '{"tokens": ["a"], "ner_tags": ["O", "O"]}', "a.jsonl:1: 1 tokens but 2 tags"),
        ("a.jsonl", '{"tokens": ["a"], "ner_tags": [3]}', "numbers do not tell their labels"),
        ("a.jsonl", '{"tokens": ["a"]}\n{"tokens": ', "a.jsonl:2: not valid JSON"),
    ],
)
def test_a_malformed_file_gets_its_line_and_cause(name, content, told):
    assert told in refusal(name, content)


def test_hipe_has_documents_spacing_and_names_across_its_sentence_ends():
    rows = ["# hipe2022:document_id = one", "A\tB-PER\tNoSpaceAfter", ".\tI-PER\tEndOfSentence", "Berg\tI-PER\t_"]
    rows += ["kom\tO\tNoSpaceAfter", "hit\tO\tNoSpaceAfter", ".\tO\tEndOfSentence", "Slut\tO\t_"]
    [document] = read("a.tsv", "\n".join(["TOKEN\tNE-COARSE-LIT\tMISC", *rows]))
    assert (document.id, document.text, names(document)) == ("one", "A. Berg kom hit.\nSlut", [("A. Berg", "PER")])


def test_conllu_keeps_all_but_the_tag():
    [document] = read("a.conllu", TREEBANK)
    assert (document.id, document.text, names(document)) == ("d1", "Vom Inn kam Eva.", [("Inn", "LOC"), ("Eva", "PER")])
    assert token_column(document, "upos") == [["_", "PROPN", "VERB", "PROPN", "PUNCT"]]
    document.entities = [Entity(0, 7, "Vom Inn", "WRK")]
    [before], [after] = conllu.parse(TREEBANK), conllu.parse(written("conllu", document).decode())
    tags = [(token["misc"] or {}).pop("name", None) for token in after]
    assert tags == [None, "B-WRK", "I-WRK", "I-WRK", "O", None, "O", "O"]
    for token in [*before, *after]:
        token["misc"] = {key: value for key, value in (token["misc"] or {}).items() if key != "name"}
    assert (after, after.metadata) == (before, before.metadata)


def test_conll_keeps_comments_and_other_columns():
    content = "# newdoc id = d\n1\tEva\tB-PER\tnote\n2\tsover\tO\t-\n\n"
    assert written("conll", *read("a.conll", content)).decode() == content


@pytest.mark.parametrize(
    ("name", "tags"),
    [
        ("conll", "B-LOC B-PRS I-PRS B-PRS"),
        ("conll-iob1", "I-LOC I-PRS I-PRS B-PRS"),
        ("conll-io", "I-LOC I-PRS I-PRS I-PRS"),
    ],
)
def test_the_three_encodings(name, tags):
    assert (
        written(name, marked("[Åre LOC/PPL] [Eva Tjärn PRS/HUM] [Bo PRS/HUM]")).decode().split()[1::2] == tags.split()
    )


def test_a_token_is_cut_at_an_entitys_edge():
    assert written("conll", marked("En [Åre LOC/PPL]bo")) == "En\tO\nÅre\tB-LOC\nbo\tO\n\n".encode()


def test_kblab_keeps_other_fields():
    record = {"id": 7, "tokens": ["Eva", "sover"], "pos_tags": ["PM", "VB"], "ner_tags": ["B-person", "O"], "year": 1}
    assert json.loads(written("kblab", *read("a.jsonl", json.dumps(record)))) == record


@pytest.mark.parametrize(("name", "file"), [("conllu", "a.conllu"), ("sparv", "a.xml")])
@given(st.lists(documents().filter(lambda document: document.text.strip()), min_size=1, max_size=2))
def test_these_formats_hold_the_exact_text(name, file, originals):
    def held(found):
        return [(d.id, d.text, [(e.start, e.end, e.type) for e in d.entities]) for d in found]

    assert held(read(file, written(name, *originals))) == held(originals)


@pytest.mark.parametrize(("name", "file"), [("conll", "a.conll"), ("conll-iob1", "a.iob1"), ("kblab", "a.jsonl")])
@given(st.lists(documents(["#", "12", "O", "Ö-\r\n"]), min_size=1, max_size=2))
def test_these_formats_hold_all_but_the_spacing(name, file, originals):
    # A byte order mark at the very start of a file is no text.
    originals = [marked("Hej"), *originals]
    assert visible(read(file, written(name, *originals))) == visible(originals)


def test_the_subtypes_scheme_takes_subtypes_through_a_column():
    document = marked("[Rex PRS/ANM] skäller")
    document.entities = [replace(entity, label=load_scheme("subtypes").label(entity)) for entity in document.entities]
    assert [(e.type, e.subtype) for e in read("a.conll", written("conll", document))[0].entities] == [("PRS", "ANM")]


def test_an_empty_input_gives_an_empty_file():
    assert [written(name, Document(" \n")) for name in ("conll", "conllu", "kblab")] == [b""] * 3
    assert read("a.conll", "") == read("a.conllu", "\n") == []


def test_tagging_a_column_of_tokens_adds_a_column_of_tags():
    result = nomen("tag", "--from", "conll", "--scheme", "uner", stdin="Vi\nbor\ni\nStockholm\n.\n")
    assert result.stdout == "Vi\tO\nbor\tO\ni\tO\nStockholm\tB-LOC\n.\tO\n\n"


def test_tagging_replaces_the_tags_that_a_file_has():
    result = nomen("tag", "--from", "conll", stdin="Vi\tB-PER\nbor\tO\ni\tO\nStockholm\tB-ORG\n")
    assert result.stdout.split()[1::2] == ["O", "O", "O", "B-LOC"]


def test_the_round_on_the_riksdag_documents(tagger):
    with gzip.open(shared("data/sv/riksdag/interpellations.jsonl.gz")) as lines:
        tagged = [tagger.tag(json.loads(line)["text"]) for line in islice(lines, 0, 400, 20)]
    for name, file in [("conll", "a.conll"), ("conllu", "a.conllu"), ("kblab", "a.jsonl"), ("sparv", "a.xml")]:
        assert visible(read(file, written(name, *tagged))) == visible(tagged)


@pytest.mark.parametrize(
    ("path", "counts"),
    [
        ("sv/suc/dev.jsonl.gz", (466, 10312, 1042)),
        ("sv/webbnyheter/dev.txt.gz", (1800, 29800, 1006)),
        ("sv/talbanken/sv_talbanken-ud-dev.iob2.gz", (8, 9797, 23)),
        ("sv/newseye/dev.tsv.gz", (21, 6906, 266)),
        ("sv/eukalyptus/romaner.conllu.gz", (4, 20068, 0)),
        ("no/norne/nn-dev.conllu.gz", (1890, 31250, 1254)),
        ("de/germeval/dev.iob2.gz", (2200, 41653, 2674)),
        ("de/mobie/dev.conll2003.gz", (494, 13209, 2793)),
        ("bar/barner/de-wiki-dev.tsv.gz", (6, 12411, 981)),
    ],
)
def test_the_public_corpora_need_no_flag(path, counts):
    found = list(read_corpus(shared(f"data/{path}")))
    assert (len(found), sum(len(s) for document in found for s in document.sentences), len(names(*found))) == counts


def test_a_header_row_is_written_back():
    content = "lemma\tword\ttag\nlund\tLund\tB-LOC\nle\tler\tO\n\n"
    assert written("conll", *read("a.conll", content)).decode() == content
