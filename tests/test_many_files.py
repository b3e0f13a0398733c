"""`nomen tag` on folders and long inputs: where outputs go, --jobs, and bad files and lines."""

import gzip
import json
import os
from pathlib import Path

import pytest
from batch_support import SENTENCES, contents, json_lines, make
from format_support import written
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from support import assert_refused, nomen

from nomen.batch.inputs import Inputs
from nomen.formats.table import FORMATS
from nomen.storage.files import Input

TEI = "<TEI><text><p>Hon bor i Uppsala.</p></text></TEI>"


def test_a_folder_is_mirrored_with_the_same_bytes_for_any_jobs(tmp_path):
    files = {
        "a.txt": SENTENCES[0],
        "s/å ä.txt.gz": gzip.compress(b"Lund"),
        "s/t/c.xml": TEI,
        "s/d.jsonl": json_lines(70),
    }
    make(tmp_path / "in", files | {"b.txt": "Ett", "b.jsonl": "", ".hidden": "x"})
    for jobs in (1, 3):
        result = nomen("tag", "in", "-o", f"out.{jobs}/", "--jobs", jobs, cwd=tmp_path)
        assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    found = contents(tmp_path / "out.1")
    assert found == contents(tmp_path / "out.3")
    assert sorted(found) == ["a.xml", "b.jsonl.xml", "b.txt.xml", "s/d.xml", "s/t/c.xml", "s/å ä.xml"]
    assert found["a.xml"].decode() == nomen("tag", tmp_path / "in/a.txt").stdout
    assert b"<placeName" in found["s/t/c.xml"]


@pytest.mark.parametrize("to", ["xml", "jsonl", "csv", "conllu", "html"])
def test_a_long_input_comes_out_of_a_pool_as_the_library_writes_it(tagger, to):
    lines = json_lines(70)
    expected = written(to, *tagger.tag_many(FORMATS["jsonl"].read(Input(data=lines))))
    assert nomen("tag", "--from", "jsonl", "--to", to, "--jobs", 2, stdin=lines).stdout == expected.decode()


@pytest.mark.parametrize(
    "saved",
    [
        lambda lines: lines.replace(b"\n", b"\r"),
        lambda lines: lines.decode().replace("\n", "\r\n").encode("utf-16"),
        lambda lines: lines.decode().encode("cp1252"),
        lambda lines: b"[" + b",\n".join(lines.splitlines()) + b"]",
    ],
)
def test_a_long_input_may_be_saved_in_any_usual_way(saved):
    result = nomen("tag", "--from", "jsonl", "--to", "jsonl", stdin=saved(json_lines(30)))
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(r["id"], r["text"]) for r in records] == [
        (f"stdin:{n + 1}", f"{SENTENCES[n % 4]} Nr {n}.") for n in range(30)
    ]


def test_bad_lines_are_told_and_harm_no_neighbour(tmp_path):
    bad = [b'{"text": "cut', b"[1]", b"\0\0\xff", b'{"text": "Lund", "entities": [[0, 4, "ODD"]]}']
    make(tmp_path, {"a.jsonl": json_lines(40) + b"\n".join(bad) + b"\n" + json_lines(40, 40)})
    result = nomen("tag", "a.jsonl", "-o", "a.xml", "--jobs", 2, cwd=tmp_path)
    assert result.returncode == 1
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == [f"a.jsonl:{n}" for n in range(41, 45)]
    texts = ["".join(document.itertext()) for document in etree.parse(tmp_path / "a.xml").getroot()]
    assert texts == [f"{SENTENCES[n % 4]} Nr {n}." for n in range(80)]


def test_the_deepest_input_comes_back_from_a_worker_and_a_deeper_one_is_told(tmp_path):
    lines = [b'{"text": "Deep", "a": ' + b"[" * depth + b"]" * depth + b"}\n" for depth in (255, 900)]
    deep = "<a>" * 255 + "Deep" + "</a>" * 255
    make(tmp_path, {"in/a.jsonl": b"".join(lines) + json_lines(20), "in/b.xml": deep})
    result = nomen("tag", "in", "--to", "html", "--jobs", 2, cwd=tmp_path)
    assert_refused(result, "a.jsonl:2", "nested more than 256")
    assert result.stdout.count("Deep") == 2


def test_a_file_with_no_good_line_gets_one_message_and_no_output(tmp_path):
    make(tmp_path, {"a.jsonl": '{"content": "Lund"}\n' * 3000})
    assert_refused(nomen("tag", "a.jsonl", "-o", "a.xml", cwd=tmp_path), "a.jsonl:1", '"text"')
    assert not (tmp_path / "a.xml").exists()


def test_bad_files_are_told_in_every_run_and_the_rest_go_on(tmp_path):
    cut_short = gzip.compress(json_lines(40))[:-20]
    make(tmp_path / "in", {"a.txt": b"\0\1", "b.xml": "<TEI><p>", "c.jsonl.gz": cut_short, "s/e.txt": "Lund"})
    (tmp_path / "in/d.txt").symlink_to("gone")
    (tmp_path / "in/s/loop").symlink_to("..")
    for output in ("out", "out", "all.jsonl"):
        result = nomen("tag", "in", "-o", output, cwd=tmp_path)
        assert result.returncode == 1
        told = [line.split(":")[1] for line in result.stderr.splitlines()]
        assert told == [" in/a.txt", " in/b.xml", " in/c.jsonl.gz", " in/d.txt"]
    assert list(contents(tmp_path / "out")) == ["s/e.xml"]
    assert json.loads((tmp_path / "all.jsonl").read_text().splitlines()[-1])["id"] == "s/e.txt"


def test_inputs_are_never_overwritten_and_outputs_are_not_read_again(tmp_path):
    make(tmp_path / "in", {"a.xml": TEI})
    assert_refused(nomen("tag", "in", "-o", "in/../in", cwd=tmp_path), "mixed with the inputs")
    for output in ("in/out", "in/out", "in/other"):
        assert nomen("tag", "in", "-o", output, cwd=tmp_path).returncode == 0
    before = contents(tmp_path / "in")
    assert sorted(before) == ["a.xml", "other/a.xml", "out/a.xml"]
    assert_refused(nomen("tag", "in/a.xml", "-o", "in", cwd=tmp_path), "overwrite an input")
    assert contents(tmp_path / "in") == before


def test_a_folder_run_tells_settings_by_their_content_and_counts_what_it_passes_over(tmp_path):
    files = {"site-config.xml": TEI, "config.xml": TEI, "MyTypeSystem.xml": TEI, "README.md": "", "s/visual.conf": ""}
    files |= {"tasks.config.xml": "<View/>", "s/typesystem.xml": "<typeSystemDescription/>", ".DS_Store": ""}
    make(tmp_path / "in", files | {"b/a.txt": "Lund", "b/a.ann": "", "b/annotation.conf": ""})
    for command in (["tag", "-o", "out/"], ["convert", "--to", "jsonl"]):
        result = nomen(*command, "in", cwd=tmp_path)
        assert result.returncode == 0
        assert "passed over 4 files of notes or settings: in/README.md, in/tasks.config.xml" in result.stderr
    assert sorted(contents(tmp_path / "out")) == ["MyTypeSystem.xml", "b/a.xml", "config.xml", "site-config.xml"]
    assert_refused(nomen("tag", "in/s", cwd=tmp_path), "no file to read", "passed over 2 files")


def test_a_tools_files_are_mirrored_with_its_settings_at_the_top(tmp_path):
    make(tmp_path / "in", {"s/a b.txt": "Hej.", "c.jsonl": '{"id": "x", "text": "Lund"}\n{"id": "y", "text": ""}'})
    assert nomen("tag", "in", "--to", "brat", "--scheme", "suc", "-o", "out", cwd=tmp_path).returncode == 0
    found = contents(tmp_path / "out")
    pairs = [stem + suffix for stem in ("c/x", "c/y", "s/a b") for suffix in (".ann", ".txt")]
    assert sorted(found) == ["annotation.conf", *pairs, "visual.conf"]
    assert b"\nanimal\n" in found["annotation.conf"]


def test_each_output_finds_the_schema(tmp_path):
    make(tmp_path / "in", {"s/t/a.txt": "Lund", "s/t/b.jsonl": '{"text": "Lund"}'})
    nomen("tag", "in", "--xsd", "-o", "out", cwd=tmp_path)
    for name in ("a.xml", "b.xml"):
        tree = etree.parse(tmp_path / "out/s/t" / name)
        location = tree.getroot().get("{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation")
        etree.XMLSchema(file=tmp_path / "out/s/t" / location).assertValid(tree)


@given(st.sets(st.from_regex(r"(s/|a/)?[as](\.txt|\.xml|\.gz){1,3}", fullmatch=True), min_size=1), st.data())
def test_no_two_inputs_share_an_output(tmp_path_factory, names, data):
    folder = tmp_path_factory.mktemp("in")
    make(folder, dict.fromkeys(names, ""))
    choices = sorted(os.fspath(path) for path in (folder, *folder.rglob("*")))
    named = [Path(name) for name in data.draw(st.lists(st.sampled_from(choices), min_size=1))]
    inputs = Inputs(named, None, None)
    inputs.drop_repeats()
    expected = {folder / name for name in names if any((folder / name).is_relative_to(path) for path in named)}
    assert sorted(found.source.path for found in inputs) == sorted(expected)
    assert len({found.stem for found in inputs}) == len(expected)
