"""What the server gives the page: a result, its menu of formats, and its downloads."""

import io
import json
import unicodedata

import pytest

from bench.formats_inputs import MAKERS, zipped
from nomen.formats.table import FORMATS

create_app = pytest.importorskip("nomen.serve.app", reason="needs the extra `serve`").create_app

TEXT = "Hon bor i Lund."
IN_PLACE = {"any-xml", "alto", "page"}


@pytest.fixture(scope="module")
def client():
    return create_app(lang="sv").test_client()


def sent(client, path, name, content, **query):
    data = content if isinstance(content, bytes) else content.encode()
    return client.post(f"/page/{path}", query_string=query, data={"file": (io.BytesIO(data), name)})


def result(client, name, content):
    return json.loads(sent(client, "result", name, content).data.partition(b"\n")[0])


def offered(client, name, content):
    return {each["name"] for each in result(client, name, content)["formats"]}


def test_each_format_that_is_written_has_a_title_of_its_own():
    titles = [format_.title for format_ in FORMATS.values() if format_.writes]
    assert all(titles) and len(set(titles)) == len(titles)


def test_the_explanations_are_those_of_the_api(client):
    request = {"text": "😀\ud800\u2028Juristen Ylva Vrenkhed bor i Lund."}
    first, *lines = client.post("/page/result", json=request).data.splitlines(keepends=True)
    [document] = client.post("/api/explain", json=request).json["documents"]
    [shown] = json.loads(first)["documents"]
    assert (shown["text"], list(map(json.loads, lines))) == (request["text"], document["explanations"])
    assert [mention[-1] for mention in shown["mentions"]] == list(map(len, lines))


@pytest.mark.parametrize(
    ("name", "content", "own"),
    [
        ("a.txt", TEXT, set()),
        ("a.txt", "", set()),
        ("a.xml", MAKERS["alto"](TEXT), {"alto"}),
        ("a.xml", MAKERS["any-xml"](TEXT), {"any-xml"}),
        ("a.csv", f"n,text\n1,{TEXT}\n2,{TEXT}\n", set()),
        ("a.zip", zipped({"a.txt": TEXT, "b.xml": MAKERS["alto"](TEXT)}), set()),
    ],
    ids=["text", "empty", "alto", "xml", "table", "mixed"],
)
def test_all_that_is_offered_works(client, name, content, own):
    shown = result(client, name, content)
    formats = {each["name"] for each in shown["formats"]}
    assert formats & IN_PLACE == own and formats > {"xml", "tei", "conll", shown["suited"]}
    for to in formats:
        assert sent(client, "download", name, content, to=to, digest=shown["digest"]).status_code == 200, to


def test_a_workbook_is_not_offered_for_more_than_a_cell_holds(client):
    pytest.importorskip("xlsxwriter", reason="needs the extra for workbooks")
    assert offered(client, "a.txt", TEXT) - offered(client, "a.txt", TEXT + " och så" * 5000) == {"xlsx"}


def test_a_long_text_is_downloaded_as_it_is_shown(client, monkeypatch):
    """`nomen tag` takes it in sections, which here would cut the name in two."""
    monkeypatch.setattr("nomen.text.sections.MAX_UNCUT_CHARACTERS", 20)
    monkeypatch.setattr("nomen.text.sections.SECTION_CHARACTERS", 20)
    text = "Hon ringde Ylva Vrenkhed i Lund."
    shown = result(client, "a.txt", text)
    entities = json.loads(sent(client, "download", "a.txt", text, to="jsonl", digest=shown["digest"]).data)["entities"]
    assert [[e["start"], e["end"]] for e in entities] == [each[:2] for each in shown["documents"][0]["mentions"]]
    assert entities[0]["text"] == "Ylva Vrenkhed"


def test_other_tags_than_those_shown_are_not_downloaded(client):
    digest = result(client, "a.txt", TEXT)["digest"]
    restarted = create_app(lang="sv", skip=["gazetteer", "grammar"]).test_client()
    answer = sent(restarted, "download", "a.txt", TEXT, to="xml", digest=digest)
    assert (answer.status_code, "Tag the text again" in answer.json["error"]) == (409, True)


@pytest.mark.parametrize("stem", ["Brev från Åmål", "v1.2 (kopia)", "ö" * 80])
def test_a_download_is_named_after_the_file(client, stem):
    name, content = unicodedata.normalize("NFD", f"{stem}.jsonl"), '{"id": "x", "text": "Hej"}\n' * 2
    answer = sent(client, "download", name, content, to="xml", digest=result(client, name, content)["digest"])
    assert json.loads(answer.headers["Nomen-Download"])["name"] == f"{stem}-tagged.xml"


def test_with_links_the_list_has_referents():
    client = create_app(lang="sv", link=True).test_client()
    assert result(client, "a.txt", "Juristen Ylva Vrenkhed kom. Vrenkhed log.")["names"] == [["Ylva Vrenkhed", "PRS"]]


def test_a_cancelled_request_is_not_tagged(client):
    gone = {"waitress.client_disconnected": lambda: True}
    assert client.post("/page/result", json={"text": TEXT}, environ_overrides=gone).status_code == 400
