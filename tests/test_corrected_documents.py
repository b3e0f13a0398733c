"""Tagging leaves alone what a person may have corrected, and tags anew what they have not."""

import json
import re
import shutil
from dataclasses import replace

import pytest
from batch_support import json_lines, make
from format_support import read, written
from support import assert_refused, in_process, nomen, tags

from nomen import Document, Entity, NomenError, load
from nomen.formats.xml.validation import faults
from nomen.notes import NomenWarning
from nomen.storage.files import Input

TEXT = "Hon körde sin Volvo till Göteborg."
RETYPED = '<ENAMEX TYPE="ORG" SBT="CRP" METHOD="revision" RULE="revision.car">Volvo</ENAMEX>'
MANUAL = '<ENAMEX TYPE="PRS" SBT="ANM">Hon</ENAMEX>'
NOTE = "since a person may have corrected the tags; --retag"


def xml(body, before="", after=""):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{before}<nomen version="1">\n{body}\n</nomen>\n{after}'


def document(content):
    return f'<document id="a" xml:lang="sv">{content}</document>'


@pytest.fixture(scope="module")
def retagger():
    return load("sv", retag=True)


def test_a_corrected_file_of_version_1_passes_through_and_retag_keeps_only_manual_tags(tmp_path):
    corrected = xml(document(f"Hon körde sin {RETYPED} till Göteborg."))
    make(tmp_path, {"a.xml": corrected, "b.xml": corrected.replace("Hon", MANUAL)})
    result = nomen("tag", "a.xml", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, corrected)
    assert result.stderr == f"nomen: a.xml: kept 1 document unchanged, {NOTE} tags anew\n"
    output, notes = in_process("tag", tmp_path / "b.xml", "--retag")
    assert tags(read("b.xml", output)[0]) == [("Hon", "PRS/ANM"), ("Volvo", "OBJ/VHG"), ("Göteborg", "LOC/PPL")]
    assert not notes


def test_a_document_with_only_manual_tags_is_filled_in(tagger):
    [given] = read("a.xml", xml(document(f"{MANUAL} bor i Göteborg.")))
    assert tags(tagger.tag(given)) == [("Hon", "PRS/ANM"), ("Göteborg", "LOC/PPL")]


def test_a_taggers_own_result_is_tagged_anew_until_it_is_changed(tagger, retagger):
    result = load("sv", skip=["revision", "grammar"]).tag(TEXT)
    assert tagger.tag(result) == tagger.tag(TEXT) != result
    del result.entities[-1]
    with pytest.warns(NomenWarning, match="retag=True"):
        [before, kept, after] = tagger.tag_many([TEXT, result, TEXT])
    assert kept.entities == result.entities and kept.corrected and kept.entities[0] is not result.entities[0]
    assert before == after == retagger.tag(kept)


def test_so_is_a_long_document(tagger, retagger):
    text = TEXT + " " * 1_100_000 + TEXT
    result = tagger.tag(text)
    [back] = read("a.xml", written("xml", result))
    assert back.checksum and tagger.tag(back).checksum == result.checksum
    with pytest.warns(NomenWarning):
        assert tagger.tag(replace(back, entities=[])).entities == []
    assert retagger.tag(replace(back, entities=[])).entities == result.entities


def test_the_checksum_of_stored_files_still_fits(tagger):
    name = '<ENAMEX TYPE="ORG" METHOD="dca">Göteborg</ENAMEX>'
    stored = f'<document id="a" checksum="crc-c6e94555">Vi bor i {name}.</document>'
    assert tags(tagger.tag(read("a.xml", xml(stored))[0])) == [("Göteborg", "LOC/PPL")]


@pytest.mark.parametrize("name", ["xml", "jsonl", "label-studio", "prodigy"])
def test_an_untouched_output_is_tagged_anew_also_with_a_schemes_labels(tagger, name):
    [back] = read("a", written(name, load("sv", scheme="conll").tag(TEXT)))
    assert tags(tagger.tag(back)) == tags(tagger.tag(TEXT))


def test_a_scheme_labels_a_corrected_document_and_drops_nothing():
    entities = [Entity(14, 19, "Volvo", "ORG", "CRP", "revision"), Entity(20, 24, "till", "TME", "DAT", "grammar")]
    with pytest.warns(NomenWarning):
        result = load("sv", scheme="conll").tag(Document(TEXT, entities=entities))
    assert [(e.text, e.label) for e in result.entities] == [("Volvo", "ORG"), ("till", "")]


def test_a_label_that_no_longer_fits_its_type_is_told_of(tmp_path):
    make(tmp_path, {"a.txt": TEXT})
    output, _ = in_process("tag", tmp_path / "a.txt", "--scheme", "conll")
    make(tmp_path, {"a.xml": output, "b.xml": output.replace('TYPE="LOC" SBT="PPL"', 'TYPE="PRS"')})
    assert not in_process("convert", tmp_path / "a.xml")[1]
    assert "1 name whose type says otherwise" in in_process("convert", tmp_path / "b.xml")[1][0]


@pytest.mark.parametrize("output", ["out.jsonl", "out/"])
def test_workers_give_one_count_for_the_whole_run(tmp_path, output):
    lines = in_process("tag", "--from", "jsonl", "--to", "jsonl", stdin=json_lines(40))[0].splitlines()
    edited = [json.dumps(json.loads(line) | {"entities": []}) if n % 4 == 0 else line for n, line in enumerate(lines)]
    make(tmp_path, {"in/a.jsonl": "\n".join(edited), "in/b.txt": TEXT, "in/b.ann": ""})
    result = nomen("tag", "in", "-j", 2, "--to", "jsonl", "-o", output, cwd=tmp_path)
    assert result.stderr == f"nomen: in/a.jsonl, in/b.ann: kept 11 documents unchanged, {NOTE} tags anew\n"


def test_explain_shows_the_tags_as_they_stand(tmp_path):
    make(tmp_path, {"a.xml": xml(document(f"Hon körde sin {RETYPED} till Göteborg."))})
    report, [note] = in_process("explain", tmp_path / "a.xml")
    assert "Volvo  ORG/CRP" in report and "Göteborg  LOC" not in report and NOTE in note
    assert "Göteborg  LOC" in in_process("explain", tmp_path / "a.xml", "--retag")[0]


@pytest.mark.parametrize("route", ["tag", "explain"])
def test_so_does_the_page(route):
    pytest.importorskip("flask", reason="needs the extra `serve`")
    from nomen.serve.app import create_app

    request = {"text": xml(document(f"Hon körde sin {RETYPED} till Göteborg.")), "from": "xml"}
    for retag, types in ((False, ["ORG"]), (True, ["OBJ", "LOC"])):
        answer = create_app(retag=retag).test_client().post(f"/api/{route}", json=request).json
        assert [entity["type"] for entity in answer["documents"][0]["entities"]] == types
        assert (NOTE in str(answer.get("notes"))) != retag


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("<r><p>{}</p></r>", "ENAMEX"),
        ('<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><p>{}</p></text></TEI>', "placeName"),
    ],
)
def test_xml_that_was_tagged_in_place_keeps_its_deletions(tmp_path, source, name):
    make(tmp_path, {"a.xml": source.format(f"{TEXT} Åsa bor i Malmö.")})
    output, _ = in_process("tag", tmp_path / "a.xml")
    corrected = re.sub(f"<{name}[^>]*>Malmö</{name}>", "Malmö", output).replace(" RULE=", " by='Eva'  RULE=")
    make(tmp_path, {"b.xml": corrected})
    again, [note] = in_process("tag", tmp_path / "b.xml")
    assert again == corrected != output and NOTE in note
    assert in_process("tag", tmp_path / "b.xml", "--retag") == (output, [])


def test_tei_with_some_names_marked_is_filled_in(tagger):
    [given] = read("a.xml", '<TEI><text><p><persName type="PRS">Hon</persName> bor i Malmö.</p></text></TEI>')
    assert tags(tagger.tag(given)) == [("Hon", "PRS/"), ("Malmö", "LOC/PPL")]


def test_a_token_format_is_tagged_afresh_and_says_so(tmp_path):
    make(tmp_path, {"a.conll": "Vi\tB-ORG\nbor\tO\ni\tO\nGöteborg\tO\n", "b.conll": "Vi\tO\nbor\tO\n"})
    output, [note] = in_process("tag", tmp_path / "a.conll", tmp_path / "b.conll")
    assert "Göteborg\tB-LOC" in output and "a.conll: tagged afresh, without its 1 tag," in note


def test_moved_xml_is_replaced_only_while_it_is_untouched(tmp_path):
    make(tmp_path, {"a.txt": TEXT})
    output, _ = in_process("tag", tmp_path / "a.txt")
    changes = {
        "retyped": output.replace('SBT="PPL"', 'SBT="FNC"'),
        "commented": output.replace("</nomen>", "<!-- seen --></nomen>"),
        "converted": in_process("convert", stdin=output.replace("Hon", "Han"))[0],
    }
    make(tmp_path, {f"{name}.xml": content for name, content in (changes | {"same": output.replace('"', "'")}).items()})
    in_process("tag", tmp_path / "a.txt", "-o", tmp_path / "same.xml")
    for name in changes:
        with pytest.raises(NomenError, match="--force"):
            in_process("tag", tmp_path / "a.txt", "-o", tmp_path / f"{name}.xml")


def test_corrections_that_passed_through_are_not_replaced_by_another_input(tmp_path):
    make(tmp_path, {"a.txt": TEXT, "a.xml": xml(document(RETYPED))})
    in_process("tag", tmp_path / "a.xml", "-o", tmp_path / "out.jsonl")
    assert_refused(nomen("tag", "a.txt", "-o", "out.jsonl", cwd=tmp_path), "a person's tags", "--force")


REMARKS = xml(
    "<!-- first -->\n"
    + document(
        f"<?pi?>Hon <!-- <Eva> & -->sin <!--a-->{RETYPED.replace('Volvo', '<?b x?>Vol<!--c-->vo<?d?>')}<!--e-->."
    )
    + "\n<!-- between -->\n"
    + document(RETYPED)
    + "\n<!-- last -->",
    before='<?xml-model href="nomen.xsd"?>\n<!-- Eva -->\n',
    after="<?oxy_options track_changes='on'?>\n",
)


@pytest.mark.parametrize("command", ["tag", "convert"])
def test_comments_and_instructions_stay_where_they_are(tmp_path, command):
    make(tmp_path, {"a.xml": REMARKS})
    assert in_process(command, tmp_path / "a.xml")[0] == REMARKS


def test_also_when_tagged_anew_and_joined_with_other_files(tmp_path):
    make(tmp_path, {"a.xml": REMARKS, "b.txt": TEXT})
    shutil.copy(tmp_path / "a.xml", tmp_path / "c.xml")
    output, _ = in_process("tag", *sorted(tmp_path.iterdir()), "--retag", "--xsd")
    remarks = re.compile(r"<!--.*?-->|<\?(?!xml ).*?\?>")
    assert remarks.findall(output) == remarks.findall(REMARKS) * 2
    assert not list(faults(Input(data=output.encode())))


def test_what_another_format_cannot_hold_of_a_persons_work_is_told_of(tmp_path):
    span = {"id": 1, "start_offset": 0, "end_offset": 3, "label": "PER"}
    related = {"text": TEXT, "entities": [span], "relations": [{"from_id": 1, "to_id": 1, "type": "is"}]}
    linked = {"text": TEXT, "entities": [{"start": 0, "end": 3, "type": "PRS", "wikidata": "Q1"}]}
    make(tmp_path, {"a.xml": REMARKS, "b.jsonl": json.dumps(related), "c.jsonl": json.dumps(linked)})
    for command, to, lost in [
        ("tag", "jsonl", ["comments"]),
        ("convert", "xml", ["entities'", "relations"]),
        ("tag", "csv", []),
    ]:
        notes = in_process(command, tmp_path, "--to", to)[1]
        assert sorted(re.findall(r"left out the (\S+)", " ".join(notes))) == lost


def test_users_keys_stay_on_entities(tagger, retagger):
    mine = {"start": 0, "end": 3, "type": "PRS", "wikidata": "Q1", "id": 7, "notes": {"by": ["Eva"]}}
    record = json.loads(
        written("jsonl", tagger.tag(read("a.jsonl", json.dumps({"text": TEXT, "entities": [mine]}))[0]))
    )
    assert record["entities"][0].items() > mine.items()
    record["entities"][-1]["wikidata"] = "Q25287"
    [edited] = read("a.jsonl", json.dumps(record))
    with pytest.warns(NomenWarning):
        for result in (tagger.tag(edited), retagger.tag(edited)):
            assert json.loads(written("jsonl", result))["entities"] == record["entities"]


@pytest.mark.parametrize("theirs", [["Ylva"], [{"name": "Ylva"}], [["Ylva", "PER"]], {}, "Ylva", 0])
def test_entities_with_no_offsets_are_the_users_field(theirs):
    [given] = read("a.jsonl", json.dumps({"text": "Ylva", "entities": theirs, "original_entities": 1}))
    assert (given.entities, given.fields) == ([], {"original_entities": 1, "original_original_entities": theirs})


def test_a_label_that_xml_cannot_hold_gets_advice_that_helps(tmp_path):
    make(tmp_path, {"a.jsonl": '{"text": "Ylva", "entities": [[0, 4, "WITNESS"]]}'})
    result = nomen("tag", "a.jsonl", "--scheme", "sucx-simple", cwd=tmp_path)
    assert_refused(result, "WITNESS", "--new-tag", "--to jsonl")
    assert "--scheme" not in result.stderr
    for advice in (["--new-tag", "WITNESS"], ["--to", "jsonl"]):
        assert "WITNESS" in in_process("tag", tmp_path / "a.jsonl", "--scheme", "sucx-simple", *advice)[0]
