"""Each document's language: `--lang`, then what it declares, then its words."""

import json
import random
import re
import unicodedata
from itertools import islice

import pytest
from support import assert_refused, shared, tags
from support import nomen as run

import nomen
from nomen.corpora import read_corpus
from nomen.languages.choice import Choice, choose
from nomen.notes import NomenWarning

SWEDISH = "Statsministern besökte i går staden Lund och rådhuset. Hon stannade inte länge."
GERMAN = "Angela Merkel besuchte gestern die Stadt München und das Rathaus. Der Bürgermeister gab ein Essen."
BOKMAL = "Hun bor i Bergen og har ikke vært i Oslo siden hun flyttet fra byen."
NYNORSK = "Ho bur i Volda og har ikkje vore i Oslo sidan ho flytte frå byen."
BAVARIAN = "Minga is d Haptstod vo Bayern und ligt an da Isar, wos a jeda woaß."
OLD_NORWEGIAN = "Han vilde ikke gaa op til Gaarden, for han havde hørt, at Præsten var kommen og sad paa Trappen."
DANISH = "Hun havde boet i Odense, men efter nogle år blev hun træt af byen og rejste ud."
ENGLISH = "The mayor of London said that he would not visit Paris this year."
UNTELLING = "Anna Berg, Hamburg"
FOREIGN_LINE = "in none of nomen's languages"


@pytest.fixture(scope="module")
def chooser():
    return nomen.load()


def json_lines(*texts):
    return "".join(json.dumps(text if isinstance(text, dict) else {"text": text}) + "\n" for text in texts)


def languages_in(xml):
    return re.findall(r'<document [^>]*xml:lang="(\w+)"', xml)


@pytest.mark.parametrize(
    ("text", "code"),
    [(SWEDISH, "sv"), (GERMAN, "de"), (BOKMAL, "nb"), (NYNORSK, "nn"), (BAVARIAN, "bar"), (OLD_NORWEGIAN, "nb")],
)
def test_the_words_tell_the_language_however_they_are_written(text, code):
    preface = ENGLISH * 20 + f" {text}" * 500
    for written in (text, text.upper(), text.lower(), unicodedata.normalize("NFD", text), preface):
        assert choose(nomen.Document(written)) == Choice(code)


@pytest.mark.parametrize(
    "text",
    [
        "",
        UNTELLING,
        "Die Welt\nDer Spiegel\nDas Bild\nThe Times\nLe Monde\nEin Herz und eine Seele\n" + "Anna Berg\n" * 30,
        "Carl von der Pahlen, Magnus de la Gardie, Jan van den Berg, Otto zu Wied",
        "Kören sjöng Ein feste Burg ist unser Gott.",
        "Kantaten Wachet auf, ruft uns die Stimme spelades.",
        "Kennedy utbrast: ”Ich bin ein Berliner, und das ist auch gut so.”",
        'Hon skrev "the best of times and the worst of times, it was the age of wisdom" på tavlan.',
        "Der voro de, som icke visste hvad de skulle göra af sig, til dess at han kom.",
        "Han skrev Москва и Санкт-Петербург på kuvertet.",
        "https://example.org/und/das/ist/nicht 12 34 56",
    ],
)
def test_swedish_stays_swedish(text):
    assert choose(nomen.Document(text)) == Choice("sv")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (ENGLISH, "sv"),
        (DANISH, "nb"),
        ("Presidentti asuu Helsingissä, mutta hän ei ole siellä kesällä.", "sv"),
        ("Le maire de Paris a dit qu'il ne viendrait pas dans cette ville avec nous.", "sv"),
        ("De burgemeester van Utrecht heeft gezegd dat hij niet naar het feest komt.", "sv"),
        ("Президент вчера посетил Москву.", "sv"),
        ("首相は昨日、東京から京都へ行きました。", "sv"),
    ],
)
def test_foreign_text_is_told(text, code):
    assert choose(nomen.Document(text)) == Choice(code, is_foreign=True)


@pytest.mark.parametrize("path", ["sv/newseye/train.tsv.gz", "sv/webbnyheter/train.txt.gz"])
def test_no_real_swedish_sentence_is_switched(path):
    lines = [line for each in islice(read_corpus(shared(f"data/{path}")), 2000) for line in each.text.splitlines()]
    assert {choose(nomen.Document(line)).code for line in lines} == {"sv"}


def test_any_jumble_of_swedish_words_and_foreign_names_is_swedish():
    draw = random.Random(1)
    words = [*SWEDISH.split(), *" ".join([GERMAN, BOKMAL, ENGLISH]).title().split()]
    for _ in range(300):
        assert choose(nomen.Document(" ".join(draw.choices(words, k=draw.randint(1, 60))))) == Choice("sv")


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("de", ["de-DE", "ger", "deu", "DE", "de_AT.UTF-8", "German", ["ger"]]),
        ("nb", ["no", "nob", "nor", "nb-NO"]),
        ("nn", ["nno", "nn-NO"]),
        ("bar", ["bar"]),
        ("sv", ["", None, 7, "und", "x-unspecified", "python", "se", ["de", "sv"]]),
    ],
)
def test_a_field_declares_the_language_as_people_write_it(code, spellings):
    for written in spellings:
        for field in ("lang", "language"):
            assert choose(nomen.Document(UNTELLING, fields={field: written})) == Choice(code)


def test_a_declaration_goes_before_the_words_if_nomen_has_the_language():
    assert choose(nomen.Document(GERMAN, lang="SV")) == choose(nomen.Document(GERMAN, lang="sv-FI")) == Choice("sv")
    assert choose(nomen.Document(NYNORSK, lang="no")) == Choice("nn")
    assert choose(nomen.Document(NYNORSK, lang="nob")) == Choice("nb")
    assert choose(nomen.Document(GERMAN, lang="en")) == Choice("de")
    assert choose(nomen.Document(SWEDISH, lang="en")) == Choice("sv")
    assert choose(nomen.Document(UNTELLING, lang="en")) == Choice("sv", is_foreign=True)


def test_the_swedish_that_nomen_wrote_by_default_is_no_declaration(tagger, chooser):
    assert chooser.tag(tagger.tag(GERMAN)).lang == "de"
    assert chooser.tag(nomen.load("de").tag(SWEDISH)).lang == "de"


def usage(*languages):
    listed = "".join(f'<language ident="{code}" usage="{share}"/>' for code, share in languages)
    return f"<teiHeader><profileDesc><langUsage>{listed}</langUsage></profileDesc></teiHeader>"


@pytest.mark.parametrize(
    ("xml", "code"),
    [
        ('<TEI xml:lang="de"><text><body><p>{}</p></body></text></TEI>', "de"),
        ('<TEI xml:lang="de"><teiHeader/><text xml:lang="nno"><body><p>{}</p></body></text></TEI>', "nn"),
        ('<TEI><text xml:lang="de"><front/><body xml:lang="no"><p>{}</p></body></text></TEI>', "nb"),
        ('<TEI><teiHeader xml:lang="de"/><text><body><p>{}</p><p xml:lang="de">Ja</p></body></text></TEI>', "sv"),
        ('<TEI><text><body><p><!-- -->{} <foreign xml:lang="de">Ja</foreign></p></body></text></TEI>', "sv"),
        ('<teiCorpus xml:lang="de"><TEI><text><body><p>{}</p></body></text></TEI></teiCorpus>', "de"),
        (f'<TEI xml:lang="en">{usage(("la", 5), ("ger", 95))}<text><body><p>{{}}</p></body></text></TEI>', "de"),
        (f"<TEI>{usage(('de', ''), ('nb', ''))}<text><body><p>{{}}</p></body></text></TEI>", "sv"),
        ('<letter lang="de_DE"><p>{}</p></letter>', "de"),
    ],
)
def test_xml_declares_the_language(tmp_path, chooser, xml, code):
    (tmp_path / "a.xml").write_text(xml.format(UNTELLING), "utf-8")
    assert [each.lang for each in chooser.tag_many(read_corpus(tmp_path / "a.xml"))] == [code]


def test_python_chooses_for_each_document_unless_a_language_is_given(tagger, chooser):
    texts = {SWEDISH: "sv", GERMAN: "de", BOKMAL: "nb", UNTELLING: "sv"}
    assert list(chooser.tag_many(texts)) == [nomen.load(code).tag(text) for text, code in texts.items()]
    assert tagger.tag(GERMAN).lang == "sv"
    with pytest.warns(NomenWarning, match=f"2 documents {FOREIGN_LINE}") as caught:
        list(chooser.tag_many([ENGLISH, SWEDISH, ENGLISH]))
    assert len(caught) == 1


def test_a_mixed_file_gets_one_line_with_any_number_of_processes(tmp_path):
    padded = ({"text": text, "note": "x" * 40_000} for text in [SWEDISH, GERMAN, ENGLISH, ENGLISH] * 5)
    (tmp_path / "a.jsonl").write_text(json_lines(*padded), "utf-8")
    one, two = (run("tag", "a.jsonl", "--to", "xml", "--jobs", jobs, cwd=tmp_path) for jobs in (1, 2))
    assert languages_in(one.stdout) == ["sv", "de", "sv", "sv"] * 5
    assert one.stderr == f"nomen: a.jsonl: 10 documents {FOREIGN_LINE}, so expect poor tags\n"
    assert (two.returncode, two.stdout, two.stderr) == (0, one.stdout, one.stderr)


def test_lang_decides_and_a_resumed_folder_follows_it(tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in {"a": GERMAN, "b": ENGLISH}.items():
        (tmp_path / f"in/{name}.txt").write_text(text, "utf-8")
    for options, codes, lines in [(["--lang", "sv"], ["sv", "sv"], 0), ([], ["de", "sv"], 1)]:
        result = run("tag", "in", "-o", "out/", *options, cwd=tmp_path)
        assert languages_in("".join((tmp_path / f"out/{name}.xml").read_text("utf-8") for name in "ab")) == codes
        assert len(result.stderr.splitlines()) == lines


def test_explain_and_eval_choose_too(tmp_path):
    gold = [{"text": GERMAN, "entities": [[0, 13, "PRS"]]}, {"text": SWEDISH}, {"text": UNTELLING, "lang": "de"}]
    (tmp_path / "a.jsonl").write_text(json_lines(*gold), "utf-8")
    explained = run("explain", "--json", tmp_path / "a.jsonl").stdout.splitlines()
    assert [json.loads(line)["lang"] for line in explained] == ["de", "sv", "de"]
    assert json.loads(run("eval", "--json", tmp_path / "a.jsonl").stdout)["languages"] == {"de": 2, "sv": 1}


def test_the_api_chooses_unless_it_is_told():
    pytest.importorskip("flask", reason="needs the extra serve")
    from nomen.serve.app import create_app

    client = create_app().test_client()
    for path in ("/api/tag", "/api/explain"):
        mixed = client.post(path, json={"text": json_lines(GERMAN, ENGLISH), "from": "jsonl"}).json
        assert [each["lang"] for each in mixed["documents"]] == ["de", "sv"]
        assert FOREIGN_LINE in mixed["notes"][0]
        assert client.post(path, json={"text": GERMAN, "lang": "sv"}).json["documents"][0]["lang"] == "sv"


def test_a_users_lists_and_rules_apply_in_each_language_where_they_can(tmp_path):
    (tmp_path / "my.txt").write_text("Vrenkbo\n", "utf-8")
    rules = 'rule all -> OBJ/VHW 99 "zabu" [ NAME ]\nlet NOUN = @noun\nrule german -> EVN/ATL 99 "zibu" [ NAME ] NOUN?'
    (tmp_path / "my.rules").write_text(rules, "utf-8")
    own = nomen.load(gazetteers=iter([f"{tmp_path / 'my.txt'}=OBJ/VHW"]), grammars=[tmp_path / "my.rules"])
    assert_refused(run("tag", "--lang", "sv", "--grammar", tmp_path / "my.rules", stdin="Hej"), "my.rules:2", "@noun")
    for file in tmp_path.iterdir():
        file.unlink()
    ending = " Vrenkbo, zabu Qvirl, zibu Qvarl."
    ships = {("Vrenkbo", "OBJ/VHW"), ("Qvirl", "OBJ/VHW")}
    assert {*ships, ("Qvarl", "EVN/ATL")} <= set(tags(own.tag(GERMAN + ending)))
    with pytest.warns(NomenWarning, match=r"my\.rules: left out 1 rule in Swedish"):
        found = set(tags(own.tag(SWEDISH + ending)))
    assert ships <= found
    assert ("Qvarl", "EVN/ATL") not in found
