"""A zip file is taken as a folder."""

import io
import json
from pathlib import Path

import pytest
from support import in_process
from support import nomen as run

import nomen
from bench.formats_inputs import MAKERS, zipped
from nomen.serve.app import create_app

TEXT = "Hon bor i Lund."
FILES = {
    "b/1.txt": TEXT,
    "a/1.txt": TEXT,
    "a/1.xml": MAKERS["alto"](TEXT),
    "a/2.epub": MAKERS["epub"](TEXT),
    "t.tsv": f"n\ttext\n1\t{TEXT}\n",
    "u.json": json.dumps([{"text": TEXT}]),
    ".hidden": "x",
}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.zip").write_bytes(zipped(FILES | {"__MACOSX/a/x": b"\0"}))
    for name, content in FILES.items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_bytes(content.encode() if isinstance(content, str) else content)


def outputs(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in Path(folder).rglob("[!.]*.*")}


def test_it_gives_what_the_folder_gives():
    assert in_process("tag", "in.zip", "--to", "jsonl") == in_process("tag", "in", "--to", "jsonl")
    in_process("tag", "in.zip", "-o", "one/")
    in_process("tag", "in", "-o", "two/")
    assert outputs("one") == outputs("two")
    assert len(outputs("one")) == 6
    assert list(nomen.read("in.zip"))[-1] == list(nomen.read("in"))[-1]


def test_in_a_folder_it_is_a_subfolder():
    Path("in.zip").rename("in/more.zip")
    in_process("tag", "in", "-o", "out/")
    assert "more/b/1.xml" in outputs("out")


def test_it_is_never_replaced():
    with pytest.raises(nomen.NomenError, match="overwrite an input"):
        in_process("convert", "in.zip", "--to", "text", "-o", "in.zip", "--force")
    with pytest.raises(nomen.NomenError, match="overwrite an input"):
        nomen.write(nomen.read("in.zip"), "in.zip", "text", force=True)


def test_a_bad_file_in_it_is_told_and_the_rest_are_tagged():
    Path("x.zip").write_bytes(zipped({"../up.txt": TEXT, "more.zip": zipped({"a.txt": TEXT}), "z.txt": TEXT}))
    result = run("tag", "x.zip", "-o", "out/")
    inner, unsafe = result.stderr.splitlines()
    assert (result.returncode, list(outputs("out"))) == (1, ["z.xml"])
    assert "inside another" in inner
    assert "'../up.txt' in it is unsafe" in unsafe
    assert not Path("up.xml").exists()


@pytest.mark.parametrize("limit", ["nomen.storage.files.MAX_UNZIPPED_BYTES", "nomen.corpora.zipped.MAX_FILES"])
def test_one_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(limit, 3)
    with pytest.raises(nomen.NomenError, match=r"in\.zip: holds more than"):
        list(nomen.read("in.zip"))


def test_the_page_takes_it():
    upload = io.BytesIO(Path("in.zip").read_bytes()), "in.zip"
    answer = create_app(lang="sv").test_client().post("/api/tag", data={"file": upload})
    assert [document["entities"][0]["text"] for document in answer.json["documents"]] == ["Lund"] * 6
