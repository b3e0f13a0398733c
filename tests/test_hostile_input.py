"""Input that is odd, huge or made to do harm, and a cache that is. bench/scale.py has the full sizes."""

import gzip
import os
import resource
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
from batch_support import SENTENCES, make
from format_support import read, written
from fuzz.targets import TARGETS, seeds
from support import assert_refused, tags
from support import nomen as run_nomen

import nomen
from nomen import Document, Entity, NomenError
from nomen.storage import cache, files
from nomen.storage.files import Input
from nomen.text import sections

BOMB = gzip.compress(b"a" * (1 << 20)) * 2000
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def capped(*arguments, cwd):
    """`nomen tag` with a gigabyte of memory and half a minute of processor time."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    command = [sys.executable, "-m", "nomen", "tag", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, preexec_fn=cap, check=False)


@pytest.mark.parametrize(
    "text",
    ["Anna " * 3000, "A" * 100_000, "a-" * 50_000, "hon och han som " * 5000, "1." * 20_000, "\n" * 100_000],
    ids=lambda text: repr(text[:6]),
)
def test_odd_text_comes_back_and_the_next_sentence_is_tagged(tagger, text):
    [document] = read("a.xml", written("xml", tagger.tag(f"{text}\n\nVi bor i Lund.")))
    assert document.text == f"{text}\n\nVi bor i Lund."
    assert tags(document)[-1] == ("Lund", "LOC/PPL")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a>&e9;</a>', "entities expand"),
        ("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><nomen version="1"><document>&e9;', "entities expand"),
        ("a.xml", "<a>" * 100_000 + "</a>" * 100_000, "nested more than"),
        ("a.jsonl", '{"text": "a", "b": ' + "[" * 100_000, "not valid JSON"),
        ("a.txt.gz", BOMB, "larger than 128 MB"),
        ("a.jsonl.gz", BOMB, "a line is larger than 256 MB"),
        ("a.xml.gz", gzip.compress(b'<nomen version="1"><document>') + BOMB, "its text is larger than 256 MB"),
        ("a.txt", "Åsa\n".encode() + b"\x81", "a.txt:2"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_a_bomb_is_refused_within_a_cap(tmp_path, tagger, name, content, cause):
    make(tmp_path, {name: content})
    assert_refused(capped(name, cwd=tmp_path), name, cause)


def test_a_file_at_the_limit_is_read(monkeypatch):
    monkeypatch.setattr(files, "MAX_WHOLE_BYTES", 5)
    assert Input(Path("a.gz"), gzip.compress(b"12345")).text() == "12345"
    with pytest.raises(NomenError, match="larger than"):
        Input(Path("a.gz"), gzip.compress(b"123456")).text()


def test_nested_repeats_in_a_rule_run_or_are_refused(tmp_path):
    rules = 'rule my.a -> OBJ/VHW 95\n "skutan" [ ((CAPITAL+)+ CAPITAL*)+ ]\nrule my.b -> PRS/HUM 80\n [ /(a|aa)+b+c/ ]'
    make(tmp_path, {"my.rules": rules, "deep.rules": "rule my.c -> PRS/HUM 80\n [ ((CAPITAL{99}){99}){99} ]"})
    tagger = nomen.load(grammars=[tmp_path / "my.rules"])
    assert tags(tagger.tag("Se skutan " + "Blixa " * 30)) == [(" ".join(["Blixa"] * 30), "OBJ/VHW")]
    with pytest.raises(NomenError, match=r"my.rules:3: .* takes too long"):
        tagger.tag("a" * 90 + "cb")
    with pytest.raises(NomenError, match=r"deep.rules:1: .* more than 1000"):
        nomen.load(grammars=[tmp_path / "deep.rules"])


def test_rules_may_come_through_a_pipe(tmp_path):
    make(tmp_path, {"a.txt": "Anna"})
    result = run_nomen(
        "tag", "a.txt", "--grammar", "/dev/stdin", stdin='rule my.a -> OBJ/VHW 90 ["anna"]', cwd=tmp_path
    )
    assert 'RULE="my.a"' in result.stdout


@pytest.fixture
def short_sections(monkeypatch):
    monkeypatch.setattr(sections, "MAX_UNCUT_CHARACTERS", 100)
    monkeypatch.setattr(sections, "SECTION_CHARACTERS", 100)


@pytest.mark.parametrize("has_tokens", [False, True])
def test_a_long_document_is_tagged_in_sections_as_it_is_whole(tagger, short_sections, has_tokens):
    text = "\n\n".join([*SENTENCES, "A & B\f", *["Matti kom, liksom Vrenkhed."] * 20])
    manual = Entity(150, 400, text[150:400], "WRK", "WRT")
    document = Document(text, "a", "", [manual], tagger.sentences(text) if has_tokens else None, {"year": 1})
    whole = tagger.result(tagger.analyse(document))
    assert tags(whole)[-2:] == [("Matti", "PRS/ANM"), ("Vrenkhed", "PRS/HUM")]
    assert len(list(sections.sections(document))) > 3
    assert list(tagger.tag_many(["Lund", document, document]))[1:] == [whole, whole]
    assert read("a.xml", written("xml", whole)) == [replace(whole, sentences=None, fields={})]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-1], lambda data: data.replace(b"und", b"ind")]
)
def test_a_damaged_cache_is_mended(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("NOMEN_CACHE", str(tmp_path))
    cache.cached("a", [], None, lambda: "Lund")
    [stored] = tmp_path.glob("a-*")
    stored.write_bytes(damage(stored.read_bytes()))
    assert cache.cached("a", [], None, lambda: "Lund") == "Lund"
    assert cache.cached("a", [], None, pytest.fail) == "Lund"


def test_a_change_that_keeps_the_size_and_the_date_is_seen(tmp_path, monkeypatch):
    monkeypatch.setenv("NOMEN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_LONGEST_TICK_SECONDS", 0)
    file = tmp_path / "names.txt"
    for name in ("Lund", "Lind"):
        file.write_text(name)
        os.utime(file, (1000, 1000))
        assert cache.cached("a", [file], None, file.read_text) == name
        assert cache.cached("a", [file], None, pytest.fail) == name
        time.sleep(0.02)


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    # Permissions would not stop root.
    (tmp_path / "file").touch()
    monkeypatch.setenv("NOMEN_CACHE", str(tmp_path / "file/cache"))
    assert cache.cached("a", [], None, lambda: "Lund") == "Lund"


@pytest.mark.parametrize("fault", ["folder is open", "file is open", "folder is another's", "file is another's"])
def test_nothing_is_loaded_that_another_user_could_have_written(tmp_path, monkeypatch, fault):
    monkeypatch.setenv("NOMEN_CACHE", str(tmp_path / "chosen"))
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path / "usual")
    cache.cached("a", [], None, lambda: "planted")
    [file] = (tmp_path / "chosen").glob("a-*")
    exposed = file if fault.startswith("file") else file.parent
    if fault.endswith("open"):
        exposed.chmod(0o777)
    elif os.geteuid():
        pytest.skip("only root can give a file away")
    else:
        os.chown(exposed, 12345, -1)
    assert cache.cached("a", [], None, lambda: "Lund") == "Lund"
    assert cache.cached("a", [], None, pytest.fail) == "Lund"


def test_two_first_runs_at_once_leave_one_sound_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("NOMEN_CACHE", str(tmp_path))
    # Neither ends its compiling before both have begun.
    script = (
        "from nomen.storage.cache import *; cached('a', [], None, lambda: print(flush=True) or input() * 2_000_000)"
    )
    runs = [subprocess.Popen([sys.executable, "-c", script], stdin=-1, stdout=-1) for _ in range(2)]
    for run in runs:
        run.stdout.readline()
    for run in runs:
        run.stdin.write(b"Lund\n")
        run.stdin.flush()
    assert [(run.communicate()[0], run.returncode) for run in runs] == [(b"", 0)] * 2
    assert len([path for path in tmp_path.iterdir() if not path.name.startswith("digest-")]) == 1
    assert cache.cached("a", [], None, pytest.fail) == "Lund" * 2_000_000


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_a_file_that_is_cut_anywhere_is_read_or_refused(target):
    """The fuzzing targets raise on anything else."""
    for seed in seeds(target):
        for end in range(len(seed), 0, -13):
            assert target(seed[:end]) is None


@pytest.mark.parametrize(
    "mistake",
    [
        lambda tagger: tagger.tag(float("nan")),
        lambda tagger: tagger.tag(b"Lund"),
        lambda tagger: tagger.tag(["Lund"]),
        lambda tagger: tagger.tag(Document(None)),
        lambda tagger: tagger.tag_many("Lund"),
        lambda tagger: tagger.tag_many(Document("Lund")),
        lambda tagger: list(tagger.tag_many(["Lund", None])),
        lambda _: nomen.load(gazetteers="ships.csv"),
    ],
)
def test_a_value_of_the_wrong_type_is_a_users_mistake(tagger, mistake):
    with pytest.raises(NomenError, match=r"as a string|takes a list"):
        mistake(tagger)


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000", "\u200b"])
def test_any_space_in_a_rule_file_is_a_space(tmp_path, space):
    rules = (
        "rule my.ship -> OBJ/VHW 95\n {skutan båten} [ NAME+ ]\n yes Vi for med skutan [Vindbrud].\n no Skutan sjönk."
    )
    make(tmp_path, {"my.rules": rules.replace(" ", space)})
    assert tags(nomen.load(grammars=[tmp_path / "my.rules"]).tag("Se båten Vindbrud.")) == [("Vindbrud", "OBJ/VHW")]
