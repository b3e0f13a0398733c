"""Files as annotators' tools and editors give them back."""

import io
import json
import sys
import zipfile

import cassis
import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.parser import parse_xml
from format_support import marked, read, refusal, spans, written
from lxml import etree
from support import tags

from nomen import NomenError, load
from nomen.formats.standoff import xmi
from nomen.formats.table import FORMATS

SAMPLE = marked("😀 [Ylva\r\nBerg PRS/HUM] bor i [Åre LOC/PPL].")
NAMES = "de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity"


def zipped(**files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for suffix, content in files.items():
            archive.writestr(f"corpus/a.{suffix}", content)
    return out.getvalue()


def edited(body):
    return f'<nomen version="1">\n<document id="a">{body}</document>\n</nomen>'


def test_edited_xml_keeps_a_persons_tags_when_tagged_again():
    body = (
        '<ENAMEX SBT=\'ANM\' TYPE="PRS">Ylva</ENAMEX><!-- ok --> bor <ENAMEX TYPE="ORG" METHOD="dca">i</ENAMEX> Malmö.'
    )
    [document] = read("a.xml", edited(body))
    assert tags(load("sv", retag=True).tag(document)) == [("Ylva", "PRS/ANM"), ("Malmö", "LOC/PPL")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("format_name", "file"), [("xml", "a.XML"), ("jsonl", "a.JSONL"), ("label-studio", "a.json")])
def test_files_saved_on_windows(format_name, file, encoding):
    original = marked("[Åsa PRS/HUM] ler")
    [back] = read(file, written(format_name, original).decode().replace("\n", "\r\n").encode(encoding))
    assert (back.text, back.entities) == (original.text, original.entities)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('\n<ENAMEX TYPE="PRS" SBT="PPL">a</ENAMEX>', "PRS has the subtypes"),
        ('\n<ENAMEX TYPE="TME">a</ENAMEX>', "belongs in <TIMEX>"),
        ('\n<ENAMEX type="PRS">a</ENAMEX>', "unknown attribute 'type'"),
        ('\n<ENAMEX TYPE="PRS"/>', "holds no text"),
        ('<ENAMEX TYPE="ORG">a\n<ENAMEX TYPE="LOK">b</ENAMEX></ENAMEX>', "LOK"),
        ('\n<ENAMEX TYPE="ORG" OVERHANG="1">a</ENAMEX>b', "inside another"),
        ("\n<span>a</span>", "has a LABEL"),
        ("\n<b>a</b>", "unknown element <b>"),
        ("\na & b", "not well-formed"),
    ],
)
def test_a_slip_in_edited_xml_gets_its_line(body, cause):
    message = refusal("a.xml", edited(body))
    assert message.startswith("a.xml:3: ") and cause in message


@pytest.mark.parametrize(
    ("entities", "cause"),
    [
        ([{"start": 0, "end": 99, "type": "PRS"}], "no span"),
        ([{"start": "0", "end": 2, "type": "PRS"}], "no span"),
        ([{"start": 1, "end": 4, "type": "PRS", "text": "Ylva"}], "is 'lva', not 'Ylva'"),
        ([{"start": 0, "end": 4, "type": "PRS", "subtype": "PPL"}], "has the subtypes"),
        ([{"start": 0, "end": 4}], "no label"),
        ([{"start": 0, "end": 9, "type": "PRS", "inner": [[0, 99, "PER"]]}], "no span"),
        ([[0, 4, "PER"], "Ylva"], "entity 2: expected an object"),
    ],
)
def test_a_faulty_entity_in_json_lines_gets_its_line(entities, cause):
    message = refusal("a.jsonl", "\n" + json.dumps({"text": "Ylva Berg", "entities": entities}))
    assert message.startswith("a.jsonl:2: ") and cause in message


def test_json_as_other_programs_write_it():
    records = [{"text": "Ylva", "entities": [[0, 4.0, "PER"]], "data": {}}, {"text": "a", "entities": {"urls": []}}]
    for content in (json.dumps(records, indent=2), "\n\ufeff".join(map(json.dumps, records))):
        first, second = read("a.json", content)
        assert [(e.type, e.label, e.method) for e in first.entities] == [("PRS", "PER", "manual")]
        assert second.fields == {"original_entities": {"urls": []}}


def test_xmi_has_utf16_offsets_and_opens_in_cassis():
    files = dict(FORMATS["xmi"].code.files([SAMPLE]))
    assert [name.get("begin") for name in etree.fromstring(files["a.xmi"]).iter("{*}NamedEntity")] == ["3", "20"]
    cas = cassis.load_cas_from_xmi(io.BytesIO(files["a.xmi"]), cassis.load_typesystem(files["TypeSystem.xml"].decode()))
    assert [(n.get_covered_text(), n.value) for n in cas.select(NAMES)] == [
        ("Ylva\r\nBerg", "PRS/HUM"),
        ("Åre", "LOC/PPL"),
    ]
    [sentence] = cas.select("de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Sentence")
    assert sentence.get_covered_text() == SAMPLE.text


def test_xmi_from_a_project_with_layers_and_features_of_its_own():
    types = cassis.load_dkpro_core_typesystem()
    types.create_feature(types.get_type(NAMES), "comment", "uima.cas.String")
    mood = types.create_type("webanno.custom.Mood")
    cas = cassis.Cas(types, sofa_string="😀 Ylva ler")
    cas.add(mood(begin=0, end=1))
    assert "layer 'Mood'" in refusal("a.xmi", cas.to_xmi())
    cas.add(types.get_type(NAMES)(begin=2, end=6, value="PER", comment="sure"))
    [document] = read("export.zip", zipped(xmi=cas.to_xmi().replace("version='1.0'", "version='1.1'"), xml="<t/>"))
    assert spans(document) == [(2, 6, "Ylva", "PRS", "", "")]


@pytest.mark.parametrize(
    ("old", "new"), [('value="LOC/PPL"', 'value="LOC/XYZ"'), ('begin="20"', 'begin="99"'), ('begin="3"', 'begin="x"')]
)
def test_faulty_xmi_is_refused(old, new):
    assert refusal("a.xmi", written("xmi", SAMPLE).decode().replace(old, new)).startswith("a.xmi:")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "cassis", None)
    xmi.settings.type_system.cache_clear()
    with pytest.raises(NomenError, match=r"pip install 'nomen\[xmi\]'"):
        list(xmi.files([SAMPLE]))


def test_brat_gets_fragments_for_a_line_end_and_a_config_with_every_type():
    files = dict(FORMATS["brat"].code.files([SAMPLE]))
    assert files["a.ann"].decode() == "T1\tPRS-HUM 2 6;8 12\tYlva Berg\nT2\tLOC-PPL 19 22\tÅre\n"
    assert {"[entities]", "PRS-HUM", "LOC-PPL-as-ORG", "[relations]"} < set(files["annotation.conf"].decode().split())


@pytest.mark.parametrize("offsets", ["7 10", "8 11", "6 9"])
def test_brat_offsets_as_other_tools_count_them(offsets):
    annotations = f"T1\tLOC {offsets}\tÅre\r\n\r\n#1\tAnnotatorNotes T1\tok\r\nA1\tSure T1\r\n"
    [document] = read("a.zip", zipped(txt="😀 ja\r\n Åre", ann=annotations))
    assert [(e.text, document.text[e.start : e.end], e.type) for e in document.entities] == [("Åre", "Åre", "LOC")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("T1\tPRS 0 3\tBerg", "not 'Berg'"), ("T1\tPRS 0 4;9 13\tYlva Berg", "between"), ("Ylva", "expected a line")],
)
def test_faulty_brat_gets_its_line(line, cause):
    message = refusal("a.zip", zipped(txt="Ylva och Berg", ann=f"\n{line}"))
    assert "a.ann:2: " in message and cause in message


def test_a_zip_file_with_nothing_to_read_is_refused():
    assert "unpack it" in refusal("a.zip", zipped(txt="Ylva"))


def exported(*annotations):
    [task] = json.loads(written("label-studio", SAMPLE))
    return json.dumps([{"id": 7, "annotations": list(annotations), **task}])


def annotation(start, end, text, by=1, **more):
    value = {"start": start, "end": end, "text": text, "labels": ["PRS/MTH"]}
    return {"completed_by": by, "result": [{"type": "labels", "value": value}], **more}


def test_label_studio_reads_the_annotators_work_before_the_predictions():
    for mine in (annotation(2, 13, "Ylva\\nBerg "), annotation(3, 13, "Ylva\r\nBerg")):
        [document] = read("a.json", exported(annotation(0, 1, "😀", by=2, was_cancelled=True), mine))
        assert [(e.text, e.subtype, e.method) for e in document.entities] == [("Ylva\r\nBerg", "MTH", "manual")]
    assert read("a.json", exported({"result": []}))[0].entities == []


def test_label_studio_refuses_what_is_ambiguous():
    assert "task 1: its annotators differ" in refusal(
        "a.json", exported(annotation(2, 6, "Ylva"), annotation(0, 1, "😀", 2))
    )
    assert "is not 'Berg'" in refusal("a.json", exported(annotation(2, 6, "Berg")))
    assert "JSON-MIN" in refusal("a.json", '[{"text": "a", "label": [], "annotation_id": 1}]')


def test_label_studios_config_fits_its_tasks():
    files = dict(FORMATS["label-studio"].code.files([SAMPLE]))
    [labels, text] = etree.fromstring(files["tasks.config.xml"])
    for result in json.loads(files["tasks.json"])[0]["predictions"][0]["result"]:
        assert (result["from_name"], result["to_name"]) == (labels.get("name"), text.get("name"))
        assert result["value"]["labels"][0] in [label.get("value") for label in labels]


@pytest.mark.parametrize("between", ['br w:type="page"', 'br w:type="column"', "br", "cr", "tab", "ptab"])
def test_no_name_in_docx_runs_across_a_break_a_cell_or_a_raised_number(tagger, between):
    document = docx.Document()
    run = document.add_paragraph().add_run("Hit kom Ylva Berg")
    run._r.append(parse_xml(f'<w:{between} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"/>'))
    run.add_text("Anna Lind bor i Göteborg")
    document.paragraphs[0].add_run("12").font.superscript = True
    for cell, name in zip(document.add_table(1, 2).rows[0].cells, ("Åsa Öberg", "Per Holm"), strict=True):
        cell.text = name
    document.save(out := io.BytesIO())
    names = [entity.text for entity in tagger.tag(read("a.docx", out.getvalue())[0]).entities]
    assert names == ["Ylva Berg", "Anna Lind", "Göteborg", "Åsa Öberg", "Per Holm"]


def test_docx_with_a_table_a_footnote_and_tracked_changes():
    document = docx.Document()
    paragraph = document.add_paragraph("Ylva ")
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph._p.append(parse_xml(f"<w:del {namespace}><w:r><w:delText>Dal</w:delText><w:tab/></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {namespace}><w:r><w:t>Berg</w:t></w:r></w:ins>"))
    document.add_table(1, 2).cell(0, 1).text = "Åre 😀"
    note = f"<w:footnotes {namespace}><w:footnote><w:p><w:r><w:t>Slut</w:t></w:r></w:p></w:footnote></w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, note.encode())
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(out := io.BytesIO())
    assert read("a.docx", out.getvalue())[0].text == "Ylva Berg\n\nÅre 😀\n\nSlut"
    for damaged in (b"text", out.getvalue()[:500], zipped(txt="a")):
        assert refusal("a.docx", damaged).startswith("a.docx: ")
