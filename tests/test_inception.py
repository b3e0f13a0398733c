"""INCEpTION's project export, and its formats other than XMI."""

import json

import pytest
from format_support import read, refusal
from inception_support import NAMES, as_cas_json, as_tsv, as_xmi, everything, zipped
from support import assert_refused, nomen

from nomen import NomenError
from nomen.corpora import read_corpus
from nomen.notes import NomenWarning

TEXT = "Juristen Ylva Vrenkhed reste till Hjo ."
YLVA = (9, 22, "PRS/HUM", "")
IMPORTED, ANNAS, CURATED = ([YLVA, (34, 37, label, "")] for label in ("LOC/PPL", "ORG/CRP", "ORG/ATH"))
EXPORTS = {"xmi": as_xmi, "json": as_cas_json, "tsv": as_tsv}


def project(work, suffix="xmi", *, packed=True, states=None):
    """`work` is by document and user."""
    listed = [{"name": name, "user": user, "state": state} for (name, user), state in (states or {}).items()]
    files = {"exportedproject.json": json.dumps({"annotation_documents": listed})}
    for name, users in work.items():
        files[f"source/{name}"] = as_xmi(TEXT, IMPORTED)
        for user, spans in ({"INITIAL_CAS": IMPORTED} | users).items():
            stage, content = "curation" if user == "CURATION_USER" else "annotation", EXPORTS[suffix](TEXT, spans)
            files[f"{stage}_ser/{name}/{user}.ser"] = b"\xac\xed"
            if packed:
                files[f"{stage}/{name}/{user}.zip"] = zipped({f"{user}.{suffix}": content, "TypeSystem.xml": "<t/>"})
            else:
                files[f"{stage}/{name}/{user}.{suffix}"] = content
    return files


def unzipped(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def found(path, format_=None):
    return {document.id: sorted(everything(document)) for document in read_corpus(path, format_)}


@pytest.mark.parametrize("packed", [True, False])
@pytest.mark.parametrize("suffix", EXPORTS)
def test_the_curation_is_read_or_else_the_one_annotator(tmp_path, suffix, packed):
    work = {"a.xmi": {"anna": ANNAS, "bo": [], "CURATION_USER": CURATED}, "b.xmi": {"anna": ANNAS}, "c.xmi": {}}
    files = project(work, suffix, packed=packed)
    unzipped({"p.zip": zipped(files), "top.zip": zipped({f"p/{name}": files[name] for name in files})}, tmp_path)
    folder = unzipped(files, tmp_path / "exports/p")
    for path in (tmp_path / "p.zip", tmp_path / "top.zip", folder, folder.parent):
        for format_ in (None, "xmi"):
            with pytest.warns(NomenWarning, match="left out 1 document that nobody has annotated"):
                assert found(path, format_) == {"a.xmi": CURATED, "b.xmi": ANNAS}
    (folder / "exportedproject.json").unlink()
    with pytest.warns(NomenWarning):
        assert found(folder) == {"a.xmi": CURATED, "b.xmi": ANNAS}
    assert found(folder / "curation") == {"a.xmi": CURATED}
    assert found(folder / "annotation/b.xmi") == {"b.xmi": ANNAS}


def test_a_document_that_was_only_opened_is_nobodys_work(tmp_path):
    work = {"a": {"anna": ANNAS, "boss": IMPORTED}, "b": {"boss": IMPORTED}, "c": {"anna": IMPORTED, "bo": []}}
    states = {(name, user): "IN_PROGRESS" for name in work for user in work[name]}
    unzipped(project(work, states=states | {("c", "anna"): "FINISHED", ("c", "bo"): "IGNORE"}), tmp_path)
    with pytest.warns(NomenWarning) as told:
        assert found(tmp_path) == {"a": ANNAS, "c": IMPORTED}
    assert [str(each.message).partition(": ")[2] for each in told] == [
        "left out 1 document that nobody has annotated",
        "read 1 document that nobody has marked as finished",
    ]


def test_an_older_export_names_the_annotator_inside_the_zip_file():
    files = {"/exportedproject123.json": "{}"}
    for number, (user, spans) in enumerate({"INITIAL_CAS": IMPORTED, "anna": ANNAS}.items()):
        files[f"/annotation/a/webanno{number}export.zip"] = zipped({f"{user}.xmi": as_xmi(TEXT, spans)})
    assert [sorted(everything(document)) for document in read("p.zip", zipped(files))] == [ANNAS]


def test_an_export_with_no_work_to_read_is_refused(tmp_path):
    assert "nobody has annotated any" in refusal("p.zip", zipped(project({"a": {}})))
    files = project({"a": {"anna": ANNAS}})
    without = {name: content for name, content in files.items() if not name.startswith("annotation/")}
    assert "secondary format" in refusal("p.zip", zipped(without))
    with pytest.raises(NomenError, match="plain text"):
        found(unzipped(without | {"annotation/a/anna.txt": TEXT}, tmp_path))


def test_eval_wants_one_version_and_agree_compares_the_annotators(tmp_path):
    unzipped(project({"a.xmi": {"anna": ANNAS, "bo": IMPORTED}, "b.xmi": {"anna": ANNAS}}), tmp_path / "p")
    assert_refused(nomen("eval", "p", cwd=tmp_path), "a.xmi has no curation", "anna, bo", "nomen agree")
    [pair] = json.loads(nomen("agree", "p", "--json", cwd=tmp_path).stdout)["pairs"]
    assert (pair["annotators"], pair["typed_f1"], pair["untyped_f1"]) == (["anna", "bo"], 0.5, 1)


def test_tagging_a_folder_takes_a_project_as_one_input(tmp_path):
    unzipped(project({"a.xmi": {"CURATION_USER": CURATED}}), tmp_path / "in/p")
    assert nomen("tag", "in", "-o", "out", cwd=tmp_path).returncode == 0
    assert found(tmp_path / "out/p.xml") == {"a.xmi": CURATED}


TSV = f"""#FORMAT=WebAnno TSV 3.3
#T_SP=webanno.custom.Frame|ROLE_webanno.custom.Frame:Roles_webanno.custom.Link|webanno.custom.Lu
#T_SP=webanno.custom.Mark|
#T_SP={NAMES}|identifier|value
#T_RL=webanno.custom.Knows|BT_{NAMES}


#Sentence.id=s1
#Text=😀 Hjo-bo_1\\tYlva
#Text=Berg
1-1\t2-4\t😀\t_\t_\t*\t_\t_\t_\t
1-2\t5-13\tHjo-bo\\_1\ta;b\t1-3;1-4\t_\t_\t_\t_\t
1-2.1\t5-8\tHjo\t_\t_\t_\thttp://www.wikidata.org/entity/Q1\tGPE\\_LOC\t_\t
1-3\t14-18\tYlva\t_\t_\t_\t*[1]|*[2]\tPER[1]|a\\|b\\[1\\][2]\t_\t
1-4\t19-23\tBerg\t_\t_\t_\t*[1]\tPER[1]\t1-3\t

#Text=Lund
2-1\t26-30\tLund\t_\t_\t_\t*\tLOC\t_\t
"""


@pytest.mark.parametrize("content", [TSV.encode(), TSV.replace("\n", "\r\n").encode("utf-8-sig"), TSV.encode("utf-16")])
def test_webanno_tsv_with_other_layers_escapes_and_parts_of_tokens(content):
    [document] = read("a.tsv", content)
    assert document.text == "  😀 Hjo-bo_1\tYlva\nBerg\n  Lund"
    assert everything(document) == {
        (4, 7, "GPE_LOC", "wikidata:Q1"),
        (13, 22, "PER", ""),
        (13, 17, "a|b[1]", ""),
        (25, 29, "LOC", ""),
    }


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("14-18", "15-19", "a.tsv:14: the token 'Ylva' is not at 15-19"),
        ("\tLOC\t_\t", "", "a.tsv:18: 7 columns"),
        ("2-1\t26-30", "Lund", "a.tsv:18: expected a row"),
        ("26-30", "99999999990-99999999994", "larger than"),
        ("TSV 3.3", "TSV 2", "WebAnno TSV 3.3"),
        (f"SP={NAMES}", "SP=webanno.custom.Names", "only the layer Named entity"),
    ],
)
def test_faulty_webanno_tsv_is_refused(old, new, cause):
    assert cause in refusal("a.tsv", TSV.replace(old, new))


def test_the_legacy_json_and_other_offsets():
    sofa = {"sofaID": "_InitialView", "sofaString": "Bo 😀 Åre"}
    legacy = {
        "_views": {"_InitialView": {"NamedEntity": [{"sofa": 1, "end": 2, "value": "PER"}, 7]}},
        "_referenced_fss": {"1": sofa, "7": {"_type": "NamedEntity", "begin": 6, "end": 9, "value": "LOC"}},
    }
    names = [{"%TYPE": NAMES, "^begin": a, "^end": b, "value": v} for a, b, v in ((0, 2, "PER"), (8, 12, "LOC"))]
    in_bytes = {
        "%HEADER": {"%OFFSET_ENCODING": "UTF-8"},
        "%FEATURE_STRUCTURES": dict(enumerate([sofa, *names, names[0] | {"value": "deleted"}])),
        "%VIEWS": {"_InitialView": {"%SOFA": 0, "%MEMBERS": [1, 2]}},
    }
    for cas in (legacy, in_bytes):
        assert everything(read("a.json", json.dumps(cas, indent=2))[0]) == {(0, 2, "PER", ""), (5, 8, "LOC", "")}
    assert "not laid out as UIMA CAS JSON" in refusal("a.json", '{"%TYPES": {}, "%FEATURE_STRUCTURES": [1]}')


def test_xml_1_1_with_a_control_character():
    content = as_xmi("a|Lund", [(2, 6, "LOC")]).replace("version='1.0'", "version='1.1'").replace("|", "&#12;")
    assert everything(read("a.xmi", content)[0]) == {(2, 6, "LOC", "")}
