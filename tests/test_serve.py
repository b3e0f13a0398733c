"""The API of `nomen serve`, and its guards."""

import gzip
import io
import json
import socket
import zipfile

import pytest
from support import assert_refused, nomen

from bench.formats_inputs import MAKERS
from nomen.formats.table import FORMATS

create_app = pytest.importorskip("nomen.serve.app", reason="needs the extra `serve`").create_app

LIMIT = 20_000
TEXT = "😀 Hon bor i Lund.\r\n"


@pytest.fixture(scope="module")
def client():
    return create_app(LIMIT, ["Corpus.example"]).test_client()


def upload(client, name, data, **fields):
    return client.post("/api/tag", data={"file": (io.BytesIO(data), name), **fields})


def zipped(name, data):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return out.getvalue()


def test_tag(client):
    [document] = client.post("/api/tag", json={"text": TEXT, "id": "a"}).json["documents"]
    assert (document["id"], document["lang"], document["text"]) == ("a", "sv", TEXT)
    assert [(e["start"], e["end"], e["type"], e["subtype"]) for e in document["entities"]] == [(12, 16, "LOC", "PPL")]


def test_explain(client):
    [document] = client.post("/api/explain", json={"text": "<b>\ud800 Hon ringde Skatteverket."}).json["documents"]
    [why] = document["explanations"]
    assert why["entity"]["text"] == "Skatteverket"
    assert all(proposal["line"] > 0 for proposal in (why["decided_by"], *why["agreeing"]))
    assert document["html"].startswith("&lt;b&gt;")


def test_about(client):
    about = client.get("/api").json
    assert (about["limit"], about["languages"]["sv"]) == (LIMIT, "Swedish")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("brev.txt", "Hon bor i Malmö.".encode("windows-1252")),
        ("brev.txt.gz", gzip.compress("Hon bor i Malmö.".encode())),
        ("../brev.jsonl", b'{"id": "brev.txt", "text": "Hon bor i Malm\\u00f6."}'),
    ],
    ids=["windows-1252", "gzip", "jsonl"],
)
def test_uploads(client, name, data):
    [document] = upload(client, name, data).json["documents"]
    assert (document["id"], document["entities"][0]["text"]) == ("brev.txt", "Malmö")


@pytest.mark.parametrize("to", [name for name, format_ in FORMATS.items() if format_.writes])
@pytest.mark.parametrize("count", [1, 2])
def test_every_format_can_be_downloaded(client, to, count):
    if to == "xmi":
        pytest.importorskip("cassis", reason="needs the extra `xmi`")
    if to in ("any-xml", "alto", "page"):
        response = upload(client, "a.xml", MAKERS[to]("Hon bor i Lund."), to=to)
    else:
        response = upload(client, "a.jsonl", b'{"text": "Hon bor i Lund och i Kiruna."}\n' * count, to=to)
    assert response.status_code == 200, response.text
    content = response.data
    if response.headers["Content-Disposition"].endswith((".zip", ".xlsx")):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    assert b"Lund" in content
    assert response.headers["Content-Disposition"].startswith("attachment")


def test_a_download_is_what_the_command_writes(client):
    response = client.post("/api/tag", json={"text": TEXT, "id": "stdin", "to": "xml"})
    assert response.data.decode() == nomen("tag", stdin=TEXT).stdout


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{", 'send an object with "text"'),
        ("[" * 5000, 'send an object with "text"'),
        ("{}", 'send an object with "text"'),
        ('{"text": 1}', "cannot use the field 'text'"),
        ('{"text": "", "language": "sv"}', "cannot use the field 'language'"),
        ('{"text": "", "lang": "../sv"}', "unknown language"),
        ('{"text": "", "to": "docx"}', '"to" is one of'),
        ('{"text": "\\n{", "from": "jsonl"}', "text:2: "),
    ],
    ids=range(8),
)
def test_mistakes(client, body, message):
    response = client.post("/api/tag", data=body, content_type="application/json")
    assert response.status_code == 400
    assert message in response.json["error"]


@pytest.mark.parametrize("name", ["a.jsonl", "a.xml", "a.zip", "a.docx", "a.txt.gz", "a.ann"])
def test_a_damaged_file_is_named(client, name):
    response = upload(client, name, b"{<\n")
    assert response.status_code == 400
    assert response.json["error"].startswith((name, "this needs the module"))


def test_the_limit_holds_for_what_is_unpacked_too(client):
    for response in (
        client.post("/api/tag", json={"text": "a" * LIMIT}),
        upload(client, "a.txt", b"a" * LIMIT),
        upload(client, "a.txt.gz", gzip.compress(b"a " * LIMIT)),
        upload(client, "a.xml.gz", gzip.compress(b" " * LIMIT * 20)),
        upload(client, "a.docx", zipped("word/document.xml", b" " * LIMIT * 20)),
        upload(client, "a.zip", zipped("curation/a/CURATION_USER.zip", zipped("a.xmi", b" " * LIMIT * 20))),
    ):
        assert (response.status_code, "0.02 MB" in response.json["error"]) == (413, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8765", "Origin": "http://127.0.0.1:8765", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "[::1]:8765"}, 200),
        ({"Host": "corpus.example", "Origin": "https://corpus.example"}, 200),
        ({"Host": "other.example:8765", "Origin": "http://other.example:8765"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_other_sites_are_refused(client, headers, status):
    """The test client calls the application directly, so the host names are only text."""
    response = client.post("/api/tag", data=json.dumps({"text": ""}), content_type="application/json", headers=headers)
    assert response.status_code == status
    assert "Access-Control-Allow-Origin" not in response.headers


def test_a_taken_port_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_refused(nomen("serve", "--port", taken.getsockname()[1]), "cannot listen on 127.0.0.1", "--port")
