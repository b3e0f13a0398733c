"""An output replaces nomen's own untouched output, and nothing else by surprise."""

import os
import subprocess
import sys

import pytest
from batch_support import contents, make
from format_support import marked
from support import assert_refused, nomen

from nomen import NomenError
from nomen.corpora.conversion import convert
from nomen.storage.files import Input

TEXT = "Hon körde sin Volvo till Hjo."
GOLD = "Hjo\tB-ORG\n"
RULES = 'rule my.a -> OBJ/VHW 90 ["vindbrud"]'


def tag_to(output, text="Hon bor i [Hjo LOC/PPL].", **options):
    convert([Input(data=b"")], output, lambda _: [marked(text)], **options)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("ships.csv", ["tag", "n.txt", "--gazetteer", "ships.csv=OBJ/VHW", "-o"]),
        ("link.csv", ["tag", "n.txt", "--gazetteer", "ships.csv=OBJ/VHW", "-o"]),
        ("my.rules", ["tag", "n.txt", "--grammar", "my.rules", "-o"]),
        ("n.txt", ["tag", "n.ann", "-o"]),
        ("n.txt", ["convert", "n.ann", "-o"]),
        ("n.txt", ["eval", "n.ann", "--report"]),
        ("ships.csv", ["eval", "a.conll", "--gazetteer", "ships.csv=OBJ/VHW", "--report"]),
    ],
)
def test_a_file_that_the_run_reads_is_never_replaced(tmp_path, name, arguments):
    make(tmp_path, {"n.txt": TEXT, "n.ann": "", "ships.csv": "Vindbrud\n", "my.rules": RULES, "a.conll": GOLD})
    os.link(tmp_path / "ships.csv", tmp_path / "link.csv")
    before = contents(tmp_path)
    assert_refused(nomen(*arguments, name, "--force", cwd=tmp_path), name, "would overwrite an input")
    assert contents(tmp_path) == before


def test_nor_is_standard_input_or_a_list_in_the_output_folder(tmp_path):
    make(tmp_path, {"in/a.txt": TEXT})
    with (tmp_path / "in/a.txt").open() as text:
        command = [sys.executable, "-m", "nomen", "tag", "--force", "-o", text.name]
        assert b"overwrite an input" in subprocess.run(command, stdin=text, capture_output=True, check=False).stderr
    run = ("tag", "in", "--to", "index", "-o", "out/")
    nomen(*run, cwd=tmp_path)
    assert_refused(nomen(*run, "--gazetteer", "out/a.csv=never,column=1", cwd=tmp_path), "overwrite an input")


def test_a_source_is_kept_unless_forced_and_an_own_output_is_replaced(tmp_path):
    make(tmp_path, {"a.txt": TEXT, "b.txt": "Lund"})
    assert_refused(nomen("tag", "-o", "a.txt", "b.txt", cwd=tmp_path), "a.txt", "--force")
    assert (tmp_path / "a.txt").read_text("utf-8") == TEXT
    for arguments in (["a.txt", "-o", "b.txt", "--force"], ["-o", "b.txt"]):
        assert nomen("tag", *arguments, stdin="Umeå", cwd=tmp_path).returncode == 0
    assert ">Umeå</ENAMEX>" in (tmp_path / "b.txt").read_text("utf-8")


@pytest.mark.parametrize(
    "name", ["a.xml", "a.jsonl", "a.tei", "a.xmi", "a.ann", "a.conll", "a.conllu", "a.json", "a.csv", "a.xml.gz"]
)
def test_an_edited_output_is_kept_in_any_format(tmp_path, name):
    output, to = tmp_path / name, "label-studio" if name == "a.json" else None
    tag_to(output, to=to)
    tag_to(output, "Hon bor i [Hjo ORG/ATH].", to=to)
    untouched = output.read_bytes()
    output.write_bytes(corrected := untouched.replace(b"ORG", b"EVN") if b"ORG" in untouched else untouched + b"\0")
    with pytest.raises(NomenError, match="--force"):
        tag_to(output, to=to)
    assert output.read_bytes() == corrected
    tag_to(output, to=to, force=True)
    assert output.read_bytes() != corrected


def test_an_output_in_another_format_is_kept_and_an_empty_file_is_not(tmp_path):
    (tmp_path / "a.out").touch()
    tag_to(tmp_path / "a.out", to="jsonl")
    with pytest.raises(NomenError, match=r"is jsonl, and the output is xml.*--force"):
        tag_to(tmp_path / "a.out")


def test_a_correction_that_is_saved_during_the_run_is_kept(tmp_path):
    def slowly(_):
        yield marked("Hjo")
        (tmp_path / "a.xml").write_text("corrected")

    tag_to(tmp_path / "a.xml")
    with pytest.raises(NomenError, match="--force"):
        convert([Input(data=b"")], tmp_path / "a.xml", slowly)
    assert (tmp_path / "a.xml").read_text() == "corrected"


@pytest.mark.parametrize(("command", "output"), [("convert", "gold.conll"), ("tag", "gold.xml")])
def test_a_persons_tags_give_way_only_to_a_run_on_the_same_input(tmp_path, command, output):
    make(tmp_path, {"n.txt": TEXT, "a.jsonl": '{"text": "Hjo", "entities": [[0, 3, "ORG"]]}'})
    for _ in range(2):
        assert nomen(command, "a.jsonl", "-o", output, cwd=tmp_path).returncode == 0
    assert_refused(nomen("tag", "n.txt", "-o", output, cwd=tmp_path), "a person's tags", "--force")


def test_a_report_replaces_only_a_report(tmp_path):
    make(tmp_path, {"a.conll": GOLD, "index.html": "mine"})
    assert_refused(nomen("eval", "a.conll", "--report", "index.html", cwd=tmp_path), "--force")
    for options in (["--force"], []):
        assert nomen("eval", "a.conll", "--report", "index.html", *options, cwd=tmp_path).returncode == 0


def test_no_part_of_a_split_is_written_if_a_file_is_in_the_way_of_one(tmp_path):
    make(tmp_path, files := {"a.conll": (GOLD + "\n") * 4, "b-test.conll": GOLD})
    assert_refused(nomen("convert", "a.conll", "--split", "1/1", "-o", "b.conll", cwd=tmp_path), "b-test", "--force")
    assert contents(tmp_path).keys() == files.keys()


def test_a_document_that_is_named_like_settings_is_not_dropped(tmp_path):
    make(tmp_path, {"site-config.xml": "<a>Hjo</a>", "out/site-config.xml": "<a>Lund</a>"})
    assert_refused(nomen("convert", "site-config.xml", "-o", "out", cwd=tmp_path), "is there already")
