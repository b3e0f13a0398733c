"""Tags of a user's own: in lists and rules, in every format, in batches and in scores."""

import json
from functools import partial
from itertools import pairwise

import pytest
from lxml import etree
from support import assert_refused
from support import nomen as run

import nomen
from nomen.corpora import read_corpus
from nomen.formats.output import save
from nomen.formats.table import FORMATS
from nomen.formats.xml.swener import tag_lines
from nomen.formats.xml.validation import faults
from nomen.scoring import evaluate
from nomen.storage.files import Input

NEW = ("CASE_NO", "DISEASE/VIRAL", "LAW", "TME/ERA", "WRK/LAW")
OPTIONS = [*(word for tag in NEW for word in ("--new-tag", tag.lower())), "--gazetteer", "my.csv"]
LIST = "name;tag\nbrottsbalken;law\nKvarnlagen;WRK/LAW\nzorkfeber;disease/viral\nB 17;CASE_NO\nvrakåldern;TME/ERA\n"
TEXT = "Hon läste brottsbalken och Kvarnlagen i Lund. Mål B 17 gällde zorkfeber under vrakåldern."
FOUND = [
    ("brottsbalken", "LAW"),
    ("Kvarnlagen", "WRK/LAW"),
    ("Lund", "LOC/PPL"),
    ("B 17", "CASE_NO"),
    ("zorkfeber", "DISEASE/VIRAL"),
    ("vrakåldern", "TME/ERA"),
]


def found(*documents):
    return [(entity.text, entity.tag) for document in documents for entity in document.entities]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "my.csv").write_text(LIST)
    (tmp_path / "a.txt").write_text(TEXT)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def load():
    return partial(nomen.load, new_tags=NEW, gazetteers=[nomen.Gazetteer("my.csv", data=LIST.encode())])


@pytest.fixture(scope="module")
def lawyer(load):
    return load()


def test_two_taggers_keep_their_own_tags_also_in_the_cache(lawyer, load, tagger, folder):
    assert found(lawyer.tag(TEXT)) == FOUND and lawyer.tag(TEXT).new_tags == NEW
    assert tagger.tag(TEXT).new_tags == ()
    with pytest.raises(nomen.NomenError, match=r"my\.csv:2: unknown tag 'law'.*--new-tag"):
        load(new_tags=())
    listed = [nomen.Gazetteer("b.txt", "law", data=b"Kvarnlagen\n")]
    for tag in ("LAW", "WRK/LAW"):
        assert found(nomen.load(new_tags=tag, gazetteers=listed).tag("Se Kvarnlagen.")) == [("Kvarnlagen", tag)]
    (folder / "my.rules").write_text('rule my.law -> LAW 90\n  "enligt" [CAPITAL]\n')
    nomen.load(new_tags=["LAW"], grammars=["my.rules"])
    with pytest.raises(nomen.NomenError, match=r"my\.rules:1: unknown tag 'LAW'"):
        nomen.load(grammars=["my.rules"])


def test_rules_give_and_test_own_tags_and_the_document_pass_spreads_them(folder):
    (folder / "my.rules").write_text(
        'rule my.law -> law 90\n  "enligt" [CAPITAL] ("mål" [CASE_NO: NUMBER])?\n  yes Så enligt [Qzorp].\n'
        'stage revision\nrule my.act -> LAW/ACT 90\n  [<LAW> "§" NUMBER]\n  yes Så enligt [Qzorp § 3].\n'
    )
    options = ("--new-tag", "law/act,case_no", "--grammar", "my.rules")
    checked = run("check", *options)
    assert "examples" in checked.stdout and "my.rules" not in checked.stderr
    told = run("explain", *options, stdin="Så är det enligt Qzorp mål 7. Vi läste Qzorp.").stdout
    assert "7  CASE_NO" in told and told.count("Qzorp  LAW  support") == 2 and "by    dca" in told


def test_a_persons_own_tag_teaches_the_document_pass(tagger):
    marked = nomen.Document("Se Qzorp. Vi läste Qzorp.", entities=[nomen.Entity(3, 8, "Qzorp", "LAW")])
    marked.new_tags = ("LAW",)
    assert found(tagger.tag(marked)) == [("Qzorp", "LAW")] * 2


@pytest.mark.parametrize("tag", ["", "O", "WRK/", "A/B/C", "WRK-LAW", "LÄK", "never", "PRS_HUM", "<b>", "X" * 41])
def test_a_tag_that_formats_could_not_hold_is_refused(tag):
    with pytest.raises(nomen.NomenError, match="cannot declare the tag"):
        nomen.load(new_tags=[tag])


@pytest.mark.parametrize(
    ("format_", "name"),
    [
        *(("xml", "a.xml"), ("jsonl", "a.jsonl"), ("tei", "a.xml"), ("sparv", "a.xml"), ("xmi", "a.xmi")),
        *(("brat", "out"), ("brat", "a.zip"), ("brat", "b.ann"), ("label-studio", "a.json")),
    ],
)
def test_the_output_declares_its_tags_and_reads_back_with_no_option(lawyer, tmp_path, format_, name):
    save([lawyer.tag(TEXT)], FORMATS[format_], tmp_path / name)
    (document,) = read_corpus(tmp_path / name)
    assert (found(document), document.new_tags) == (FOUND, NEW)
    assert "new_tags" not in document.fields


@pytest.mark.parametrize(("name", "given"), [("conll", NEW), ("conllu", ()), ("kblab", ())])
def test_tags_on_tokens_come_back(load, tmp_path, name, given):
    save([load(scheme="subtypes").tag(TEXT)], FORMATS[name], tmp_path / "a")
    assert "B-WRK-LAW" in (written := (tmp_path / "a").read_text())
    assert found(*read_corpus(tmp_path / "a", name, new_tags=given)) == FOUND
    save(read_corpus(tmp_path / "a", name, new_tags=given), FORMATS[name], tmp_path / "b")
    assert (tmp_path / "b").read_text() == written


@pytest.mark.parametrize(
    ("name", "content"), [("any-xml", "<a><p>{}</p></a>"), ("tei", "<TEI><text><p>{}</p></text></TEI>")]
)
def test_xml_that_is_tagged_in_place_declares_its_tags_once(lawyer, tmp_path, name, content):
    paths = [tmp_path / f"{number}.xml" for number in range(3)]
    paths[0].write_text('<?xml version="1.0"?>\n' + content.format(TEXT))
    for before, after in pairwise(paths):
        save(lawyer.tag_many(read_corpus(before)), FORMATS[name], after)
    assert paths[1].read_text() == paths[2].read_text()
    assert found(*read_corpus(paths[2])) == FOUND


def test_a_field_of_the_users_own_is_no_declaration(lawyer, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "Hej", "new_tags": ["sport"]}\n')
    (document,) = read_corpus(tmp_path / "a.jsonl")
    assert (document.new_tags, document.fields) == ((), {"new_tags": ["sport"]})
    save([lawyer.tag(document)], FORMATS["jsonl"], tmp_path / "b.jsonl")
    assert json.loads((tmp_path / "b.jsonl").read_text())["original_new_tags"] == ["sport"]


@pytest.mark.parametrize(
    ("declared", "attributes", "cause"),
    [
        ("LAW", 'TYPE="LAW"', ""),
        ("LAW/ACT", 'TYPE="LAW"', ""),
        ("LAW/ACT WRK/LAW", 'TYPE="WRK" SBT="LAW"', ""),
        ("LAW", 'TYPE="PSR"', "unknown tag 'PSR'"),
        ("LAWYER", 'TYPE="LAW"', "unknown tag 'LAW'"),
        ("LAW", 'TYPE="LAW" SBT="HUM"', "LAW has no subtypes"),
        ("WRK/LAW", 'TYPE="PRS" SBT="LAW"', "PRS has the subtypes"),
        ("TME/ERA", 'TYPE="TME" SBT="ERA"', "belongs in <TIMEX>"),
    ],
)
def test_validation_and_reading_let_in_just_what_a_document_declares(declared, attributes, cause):
    entity = f"<ENAMEX {attributes}>a</ENAMEX>"
    content = f'<document id="a" new-tags="{declared}">{entity}</document>\n<document id="b">{entity}</document>'
    source = Input(data=f'<nomen version="1">{content}</nomen>'.encode())
    told = list(faults(source))
    assert [fault.line for fault in told] == ([1, 2] if cause else [2]) and cause in told[0].cause
    with pytest.raises(nomen.NomenError) as refusal:
        list(FORMATS["xml"].read(source))
    assert refusal.value.line == told[0].line


def test_an_undeclared_tag_is_neither_read_from_json_nor_written_as_xml(tmp_path):
    record = {"text": "Hej", "new_tags": ["LAW"], "entities": [{"start": 0, "end": 3, "type": "LWA"}]}
    assert_refused(run("convert", "--to", "xml", stdin=json.dumps(record)), "stdin:1", "unknown tag 'LWA'")
    document = nomen.Document("Hej", entities=[nomen.Entity(0, 3, "Hej", "LWA")], new_tags=("LAW",))
    with pytest.raises(nomen.NomenError, match="unknown tag 'LWA'"):
        save([document], FORMATS["xml"], tmp_path / "a.xml")


def test_workers_write_what_validates_and_a_changed_tag_set_is_tagged_again(folder):
    (folder / "in").mkdir()
    for name in "ab":
        (folder / "in" / f"{name}.txt").write_text(TEXT + " " * 300_000)
    for options, xsd in ([], "nomen.xsd"), (OPTIONS, "nomen-new-tags.xsd"):
        assert run("tag", "in", "-o", "out", "--xsd", "--jobs", 2, *options).returncode == 0
        root = etree.parse("out/b.xml").getroot()
        assert root.values()[-1] == f"nomen-schemas/{xsd}"
        etree.XMLSchema(file=f"out/nomen-schemas/{xsd}").assertValid(root)
    assert not etree.XMLSchema(file="out/nomen-schemas/nomen.xsd").validate(root)
    assert found(*read_corpus("out/a.xml")) == FOUND
    assert run("validate", "out").returncode == 0


def test_annotation_tools_offer_own_tags_each_type_in_its_colour(lawyer, folder):
    assert run("tag", "a.txt", "my.csv", "--from", "text", "--to", "brat", "-o", "out/", *OPTIONS).returncode == 0
    colours = dict(line.split("\t") for line in (folder / "out/visual.conf").read_text().splitlines()[3:])
    assert len({colours[label] for label in ("LAW", "CASE_NO", "DISEASE-VIRAL", "WRK-LAW", "PRS-HUM")}) == 5
    assert colours["WRK-LAW"] == colours["WRK-WRT"]
    assert found(*read_corpus("out/a.ann")) == FOUND
    again = run("tag", "a.txt", "my.csv", "--to", "brat", "-o", "out/", "--new-tag", "GENE")
    assert_refused(again, "annotation.conf", "without the tag GENE")
    save([lawyer.tag("Hej")], FORMATS["label-studio"], folder / "b.json")
    assert {"LAW", "WRK/LAW"} <= set(etree.parse("b.config.xml").xpath("//@value"))


def test_pages_have_a_colour_and_a_legend_entry(lawyer, folder):
    save([nomen.Document("Hej"), lawyer.tag(TEXT)], FORMATS["html"], folder / "a.html")
    assert "mark.LAW { --hue" in (page := (folder / "a.html").read_text()) and '"LAW">LAW 1</mark>' in page
    create_app = pytest.importorskip("nomen.serve.app", reason="needs the extra `serve`").create_app
    client = create_app(new_tags=NEW, gazetteers=["my.csv"]).test_client()
    assert 'value="LAW"' in client.get("/").text and "mark.LAW {" in client.get("/names.css").text
    assert 'class="LAW"' in client.post("/api/explain", json={"text": TEXT}).json["documents"][0]["html"]


def test_swener_gives_own_tags(lawyer):
    assert tag_lines("Se brottsbalken .\n", lawyer.tag) == 'Se <ENAMEX TYPE="LAW" SBT="">brottsbalken</ENAMEX> .\n'


@pytest.mark.parametrize(
    ("place", "labels"), [("B-LOC", {"LOC", "LAW"}), ("B-place", {"place", "LAW"}), ("O", {"LAW"})]
)
def test_eval_scores_the_own_tags_that_gold_has(load, tmp_path, place, labels):
    rows = f"Se O\nbrottsbalken B-LAW\noch O\nzorkfeber O\ni O\nLund {place}\n. O\n"
    (tmp_path / "a.conll").write_text(rows)
    tally = evaluate(read_corpus(tmp_path / "a.conll", new_tags=NEW), load)
    assert (set(tally.by_label()), tally.strict.f1) == (labels, 1)


def test_eval_and_agree_need_no_option_for_files_that_declare_their_tags(lawyer, folder):
    document = lawyer.tag(TEXT)
    save([document], FORMATS["xml"], folder / "gold.xml")
    del document.entities[0]
    save([document], FORMATS["jsonl"], folder / "b.jsonl")
    scores = json.loads(run("eval", "gold.xml", "--predicted", "b.jsonl", "--json").stdout)["labels"]
    assert (scores["LAW"]["f1"], scores["CASE_NO"]["f1"]) == (0, 1)
    agreed = json.loads(run("agree", "gold.xml", "b.jsonl", "--json").stdout)["pairs"][0]["labels"]
    assert (agreed["LAW"], agreed["WRK/LAW"]) == (0, 1)


def test_a_built_in_scheme_keeps_own_types_under_their_names(load):
    labels = [entity.label for entity in load(scheme="conll").tag(TEXT).entities]
    assert labels == ["LAW", "MISC", "LOC", "CASE_NO", "DISEASE"]


def test_a_scheme_file_maps_own_tags_in_workers_and_is_part_of_resuming(folder):
    (folder / "in").mkdir()
    for name in "ab":
        (folder / "in" / f"{name}.txt").write_text(TEXT + " " * 300_000)
    for label in ("statute", "lag"):
        (folder / "suc.toml").write_text(f'[labels]\r\nlaw = "{label}"\r\n"WRK/LAW" = "act"\r\n', "utf-8-sig")
        assert run("tag", "in", "-o", "out", "--to", "conll", "-j", 2, "--scheme", "suc.toml", *OPTIONS).returncode == 0
        assert [e.label for d in read_corpus("out/b.conll") for e in d.entities] == [label, "act"]
    assert (
        json.loads(run("eval", "out/b.conll", "--json", "--scheme", "suc.toml", *OPTIONS).stdout)["strict"]["f1"] == 1
    )
    run("convert", "out/b.conll", "-o", "b.xml", "--scheme", "suc.toml", *OPTIONS[:-2])
    assert found(*read_corpus("b.xml")) == FOUND[:2]
    assert "B-lag" in run("convert", "b.xml", "--to", "conll", "--scheme", "suc.toml").stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[labels]\nWRK/WRT = "book"', r"my\.toml:2: not valid TOML.*quotation marks"),
        ('PRS = "person"', r"unknown key 'PRS'; rows go under a line \[labels\]"),
        ('[labels]\nLAW = "law"', "unknown tag 'LAW'.*--new-tag"),
        ('[labels]\n"LOC as PLACE" = "a"', "unknown role 'PLACE'"),
        ("[labels]\nPRS = 3", "PRS has 3"),
        ('[labels]\nPRS = "a"\nprs = "b"', "PRS has two rows"),
        ('[labels]\nPRS = "a"\nunmatched = ["b"]', "unmatched must stand above"),
        ('unmatched = "b"\n[labels]\nPRS = "a"', "unmatched must be a list"),
        ("", "gives no label"),
        (None, r"my\.toml: .*[Nn]o such file"),
    ],
)
def test_a_faulty_scheme_file_is_told_in_plain_words(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "my.toml").write_text(content)
    with pytest.raises(nomen.NomenError, match=cause):
        nomen.load(scheme=tmp_path / "my.toml")
