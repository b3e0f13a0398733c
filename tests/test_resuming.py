"""Stopping a run in every way, and running it again."""

import os
import pty
import shutil
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pytest
from batch_support import contents, json_lines, make, started, wait_until
from support import assert_refused, nomen

from nomen.batch import blueprint
from nomen.storage import partial_files
from nomen.storage.files import whole_file

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals, pipes and /proc")
RULE = 'rule my.ship -> OBJ/VHW 90\n "skutan" [ CAPITAL ]\n'


@pytest.fixture
def redone(tmp_path):
    """Runs nomen on in/, and gives the names of the outputs that were written."""

    def run(*options):
        for name in contents(tmp_path / "out"):
            os.utime(tmp_path / "out" / name, (0, 0))
        result = nomen("tag", "in", "-o", "out", *options, cwd=tmp_path)
        assert (result.returncode, result.stderr) == (0, "")
        return sorted(name for name in contents(tmp_path / "out") if (tmp_path / "out" / name).stat().st_mtime)

    return run


def test_only_what_a_change_affects_is_done_again(tmp_path, redone):
    make(tmp_path, {"in/a.txt": "Vi såg skutan Blixa.", "in/b.txt": "Där är Zorbo.", "in/c.txt": "", "l.txt": "Zorba"})
    everything, listed = ["a.xml", "b.xml", "c.xml"], ("--gazetteer", "l.txt=PRS/ANM")
    assert redone(*listed) == everything
    assert redone(*listed, "--jobs", 2) == []
    make(tmp_path, {"in/a.txt": "Vi såg skutan Blixo.", "in/b.txt": "Där är Zorbo."})
    (tmp_path / "out/c.xml").unlink()
    assert redone(*listed) == ["a.xml", "c.xml"]
    make(tmp_path, {"l.txt": "Zorbo"})
    assert redone(*listed) == everything
    assert "ANM" in (tmp_path / "out/b.xml").read_text()
    assert redone(*listed, "--skip", "dca") == everything


def test_rules_code_and_built_in_data_are_in_the_fingerprint(tmp_path, monkeypatch):
    options = {"lang": "sv", "skip": (), "gazetteers": (), "neural": False, "model": None, "handover": None}
    options |= {"scheme": None, "new_tags": ()}
    files = ["my.rules", "nomen/version.py", "gazetteers/sv/a/b.txt", "grammars/common/schemes/suc.toml"]
    make(tmp_path, dict.fromkeys(files, RULE))
    for name, folder in {"PACKAGE": "nomen", "GAZETTEERS": "gazetteers", "GRAMMARS": "grammars"}.items():
        monkeypatch.setattr(blueprint, name, tmp_path / folder)
    seen = set()
    for changed in ("unrelated.txt", "unrelated.txt", *files):
        make(tmp_path, {changed: RULE.replace("90", "91")})
        seen.add(blueprint.Blueprint.from_options(options | {"grammars": [tmp_path / "my.rules"]}).fingerprint)
    assert len(seen) == 1 + len(files)


def test_a_corrected_output_is_never_replaced(tmp_path, redone):
    make(tmp_path, {"in/a.txt": "I Lund.", "in/b.txt": "I Umeå."})
    redone("--to", "brat")
    make(tmp_path, {"out/a.ann": "T1\tORG 2 6\tLund\n"})
    assert redone("--to", "brat") == []
    make(tmp_path, {"in/a.txt": "Nu i Lund.", "in/b.txt": "Nu i Umeå."})
    assert_refused(nomen("tag", "in", "-o", "out", "--to", "brat", cwd=tmp_path), "a.ann: has been edited")
    found = contents(tmp_path / "out")
    assert (found["a.ann"], found["a.txt"]) == (b"T1\tORG 2 6\tLund\n", b"I Lund.")
    assert found["b.txt"].decode() == "Nu i Umeå."


def test_what_is_not_this_inputs_output_is_never_replaced(tmp_path, redone):
    make(tmp_path, {"in/a.txt": "I Lund.", "other/a.txt": "I Umeå.", "mine/a.xml": "<mine/>"})
    redone()
    before = contents(tmp_path)
    assert_refused(nomen("tag", "other", "-o", "out", cwd=tmp_path), "is the output of")
    assert_refused(nomen("tag", "in", "-o", "mine", cwd=tmp_path), "is there already")
    (tmp_path / "out/.nomen-ledger").write_bytes(b"damaged" * 1000)
    assert_refused(nomen("tag", "in", "-o", "out", cwd=tmp_path), "damaged; remove it")
    (tmp_path / "out/.nomen-ledger").unlink()
    redone()
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_a_stopped_run_leaves_whole_files_and_no_worker(tmp_path, stop, code):
    make(tmp_path, {"in/a.jsonl": json_lines(4), "in/b.jsonl": json_lines(4, 4)})
    arguments = ("in", "-", "--from", "jsonl", "--jobs", 2)
    with started(*arguments, "-o", "out", cwd=tmp_path) as run:
        # More than the pool takes ahead, so it is being written. The pipe stays open, so it cannot be finished.
        run.stdin.write(json_lines(300))
        wait_until((tmp_path / "out/in/b.xml").exists)
        if stop == signal.SIGKILL:
            assert_refused(nomen("tag", "in", "-o", "out", cwd=tmp_path), "another nomen")
        (os.killpg if stop == signal.SIGINT else os.kill)(run.pid, stop)
        # The pipe ends only when the workers have ended too.
        assert (run.communicate(timeout=120)[1].strip(), run.returncode) == (b"", code)
    left = contents(tmp_path / "out")
    assert sorted(left) == ["in/a.xml", "in/b.xml"]
    os.utime(tmp_path / "out/in/a.xml", (0, 0))
    assert nomen("tag", *arguments, "-o", "out", stdin=json_lines(1), cwd=tmp_path).returncode == 0
    assert (tmp_path / "out/in/a.xml").stat().st_mtime == 0
    assert contents(tmp_path / "out").items() > left.items()


def test_a_killed_worker_is_told_in_one_line(tmp_path):
    with started("--from", "jsonl", "--jobs", 2, "-o", "a.xml", cwd=tmp_path) as run:
        run.stdin.write(json_lines(100))
        os.kill(int(Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()[0]), signal.SIGKILL)
        _, told = run.communicate(json_lines(300))
    assert (run.returncode, told.count(b"\n"), b"a worker was killed" in told) == (1, 1, True)
    assert not contents(tmp_path)


def test_a_closed_pipe_ends_the_run_quietly(tmp_path):
    make(tmp_path, {"a.jsonl": json_lines(100)})
    with started("a.jsonl", "--to", "jsonl", "--jobs", 2, cwd=tmp_path) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 1)


def test_a_full_disk_ends_the_run_with_whole_files(tmp_path):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"], check=False).returncode:
        pytest.skip("needs a mount namespace, for a small disk")
    make(tmp_path, {f"in/{n}.jsonl": json_lines(5) for n in range(9)} | {"disk/.keep": ""})
    script = 'mount -t tmpfs -o size=500k none disk; "$@"; status=$?; cp -r disk/out .; exit $status'
    command = ["unshare", "-rm", "sh", "-c", script, "sh", sys.executable, "-m", "nomen", "tag", "in", "--to", "jsonl"]
    result = subprocess.run([*command, "-o", "disk/out"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert_refused(result, "cannot write")
    left = contents(tmp_path / "out")
    assert nomen("tag", "in", "--to", "jsonl", "-o", "out", cwd=tmp_path).returncode == 0
    assert left and left.items() < contents(tmp_path / "out").items()


def test_where_partial_files_have_names_a_later_run_removes_a_killed_ones(tmp_path, monkeypatch):
    script = "import os, pathlib, nomen.storage.partial_files as p; p.partial_name(pathlib.Path()).touch(); os._exit(0)"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert len(contents(tmp_path)) == 1
    monkeypatch.setattr(partial_files, "_nameless", lambda _: None)
    with whole_file(tmp_path / "a") as out, suppress(KeyboardInterrupt), whole_file(tmp_path / "b"):
        out.write(b"whole")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"a": b"whole"}


def test_a_terminal_is_told_the_time_left(tmp_path):
    make(tmp_path, {"a.jsonl": json_lines(100)})
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with started("a.jsonl", "--to", "jsonl", "--jobs", 1, cwd=tmp_path, stderr=terminal) as run:
        run.stdout.readline()
        # Progress is shown only for a run that has lasted a second.
        time.sleep(1.1)
        run.communicate()
    os.write(terminal, b".")
    assert b"of 2.01MB" in (shown := os.read(screen, 10_000)) and b" left" in shown
