"""A file in any usual encoding gives the same text, and one in two encodings is refused."""

import json
import zipfile
from pathlib import Path

import pytest
from batch_support import json_lines, make
from hypothesis import given
from hypothesis import strategies as st
from support import assert_refused, nomen

from nomen import NomenError
from nomen.corpora import read_corpus
from nomen.storage.files import Input

TEXT = "Göran Sjöström bor på Öland och i Växjö.\n"
MIXED = "Åsa Öberg bor i Växjö.\n".encode() + b"caf\xe9\n"
# No guess gives this encoding.
POLISH = "Łukasz bor i Gdańsk."
WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


def lines_in_parts(data, size, encoding=""):
    return "".join(part.decoded() for part in Input(Path("a.txt"), data, encoding=encoding).parts(size))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "macroman", "cp850", *WIDE])
@pytest.mark.parametrize(
    "text", [TEXT, "Bjørn Sæther bor på Røros.", "Jürgen Weiß wohnt in Köln.", "Hjo\nÅre\nUmeå\nMalmö\n", "Lund\r\n"]
)
def test_a_text_is_read_right(text, encoding):
    assert Input(data=text.encode(encoding)).text() == text


@pytest.mark.parametrize(
    "text", ["Han sa ”hej” – och gick.", "café", "ÅSA ÖBERG", "Pris: 5\xa0€", "»Zu Fuß« wäre schön für Müller", "Åsa"]
)
def test_a_few_words_in_windows_1252_are_enough(text):
    assert Input(data=text.encode("cp1252")).text() == text


def test_quotation_marks_in_mac_roman_are_not_taken_for_utf8():
    text = "»Åh, är du här», sade Göran. »Äntligen får vi gå på sjön.»"
    assert Input(data=text.encode("macroman")).text() == text


@given(st.text("aåŁ😀\ufeff\r\n"), st.sampled_from(["utf-8-sig", "utf-16", "utf-32"]), st.integers(4, 12))
def test_a_file_may_be_cut_into_parts_anywhere(text, encoding, size):
    assert lines_in_parts(text.encode(encoding), size) == text


@pytest.mark.parametrize("encoding", ["macroman", "cp850", "cp1252"])
def test_a_stream_is_guessed_once_and_from_more_than_its_first_letter(encoding):
    text = "Lund\n" * 50 + "café\n" + "Lund\n" * 50 + TEXT * 3 + "Lund\n" * 50 + "Å\n"
    assert lines_in_parts(text.encode(encoding), 16) == text


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (MIXED, 2),
        (b"caf\xe9 ol\xe9 \xe0 Gen\xe8ve\r" + "Åsa".encode(), 1),
        ("Volvo’s\n".encode() + b"\xe5\xe4\xf6\n", 2),
        (TEXT.encode() * 500 + b"\xff", 501),
        (TEXT.encode("cp1252") * 4000 + TEXT.encode(), 4001),
        (TEXT.encode("utf-16") + b"a", 2),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("size", [64, 1 << 12])
def test_a_stray_byte_is_refused_with_its_line(data, line, size):
    with pytest.raises(NomenError, match=rf"^a.txt:{line}: .*--encoding"):
        lines_in_parts(data, size)


def test_a_late_stray_byte_in_a_streamed_file_leaves_no_output(tmp_path):
    make(tmp_path, {"a.conll": "Åsa\tB-PER\n\n".encode() + (b"# " + b"x" * 1000 + b"\n") * 1100 + b"caf\xe9\tO\n"})
    assert_refused(nomen("convert", "a.conll", "-o", "a.xml", cwd=tmp_path), "a.conll:1103", "--encoding")
    assert not (tmp_path / "a.xml").exists()


def test_a_json_line_with_a_stray_byte_is_a_bad_line():
    lines = json_lines(30) + b'{"text": "caf\xe9"}\n' + json_lines(2)
    result = nomen("tag", "--from", "jsonl", "--to", "jsonl", "--jobs", 2, stdin=lines)
    assert_refused(result, "stdin:31", "--encoding")
    assert len(result.stdout.splitlines()) == 32


def test_a_named_encoding_reaches_the_workers_and_every_reader(tmp_path):
    line = json.dumps({"text": POLISH, "padding": "x" * 20_000}, ensure_ascii=False) + "\n"
    files = {"a.txt": POLISH, "b.jsonl": line * 30, "c.json": f"[{line}]", "d.txt": POLISH, "d.ann": ""}
    files["e.conll"] = f"# text = {POLISH}\n" + "".join(f"{word}\tO\n" for word in POLISH.split())
    make(tmp_path / "in", {name: text.encode("iso-8859-2") for name, text in files.items()})
    with zipfile.ZipFile(tmp_path / "in/f.zip", "w") as archive:
        for name in ("d.txt", "d.ann"):
            archive.write(tmp_path / "in" / name, name)
    result = nomen("tag", "in", "--encoding", "latin2", "--to", "jsonl", "--jobs", 2, cwd=tmp_path)
    assert [json.loads(line)["text"].strip() for line in result.stdout.splitlines()] == [POLISH] * 35
    assert {document.text.strip() for document in read_corpus(tmp_path / "in/b.jsonl", encoding="latin2")} == {POLISH}


@pytest.mark.parametrize(
    "command", [["convert", "--to", "csv"], ["explain"], ["eval", "--errors"], ["agree", "a.conll", "--by", "label"]]
)
def test_each_command_takes_the_encoding(tmp_path, command):
    # In EBCDIC not even the line ends are those of ASCII.
    make(tmp_path, {"a.conll": "i\tO\nVäxjö\tB-ORG\n".encode("cp500")})
    result = nomen(*command, "a.conll", "--encoding", "cp500", cwd=tmp_path)
    assert result.returncode == 0
    assert ("ORG" if command[0] == "agree" else "Växjö") in result.stdout


def test_a_folder_is_tagged_again_in_another_encoding(tmp_path):
    make(tmp_path, {"in/a.txt": POLISH.encode("iso-8859-2")})
    nomen("tag", "in", "-o", "out", cwd=tmp_path)
    nomen("tag", "in", "-o", "out", "--encoding", "latin2", cwd=tmp_path)
    assert "Gdańsk" in (tmp_path / "out/a.xml").read_text("utf-8")


def test_a_named_encoding_is_held_to():
    assert lines_in_parts(MIXED, 100, "cp1252") == MIXED.decode("cp1252")
    assert lines_in_parts(TEXT.encode("utf-16-be"), 100, "utf-16") == TEXT
    with pytest.raises(NomenError, match=r"a.txt:2: .* 0xe9"):
        lines_in_parts(MIXED, 100, "utf-8")
    assert_refused(nomen("tag", "--encoding", "base64"), "unknown encoding 'base64'")


def test_a_text_in_utf8_is_read_with_no_guessing(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = {line.rpartition("|")[2].strip() for line in nomen("tag", stdin=TEXT).stderr.splitlines()}
    assert "nomen.storage.encodings" in imported
    assert imported.isdisjoint({"chardet", "ftfy", "filetype"})
