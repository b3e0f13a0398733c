"""`--cluster`, with a real scheduler and two worker processes on this machine's loopback."""

import json
import pickle
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from batch_support import contents, json_lines, make, started, wait_until
from support import assert_refused, nomen

from nomen import Document, NomenError
from nomen.batch.blueprint import Blueprint
from nomen.neural import SHIPPED

distributed = pytest.importorskip("distributed", reason="needs the extra: pip install 'nomen[cluster]'")

OWN = {
    "names.csv": "namn;typ\nVrenkhed;ORG/FIN\n",
    "my.rules": 'rule my.number -> CASE_NO 95\n [ "nr" /\\d+/ ]\n',
    "my.toml": '[labels]\nORG = "body"\nCASE_NO = "case"\n',
}
OPTIONS = ("--gazetteer", "names.csv", "--grammar", "my.rules", "--from", "jsonl")
OPTIONS += ("--new-tag", "CASE_NO", "--scheme", "my.toml")


def test_the_output_is_the_same_though_a_worker_is_killed(tmp_path):
    user, elsewhere = tmp_path / "user", tmp_path / "elsewhere"
    make(user, OWN | {"in/a.jsonl": json_lines(30), "in/s/b.jsonl": json_lines(2) + b"bad\n"})
    elsewhere.mkdir()
    first, second = json_lines(300), json_lines(100, 300)
    local = nomen("tag", "in", "-", *OPTIONS, "-o", "local", "--jobs", 1, stdin=first + second, cwd=user)

    with ExitStack() as stack:

        def dask(program, *options):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", "--host", "127.0.0.1", *options]
            command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", "scheduler.json"]
            process = stack.enter_context(subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        scheduler = dask("scheduler", "--port", "0")
        workers = [dask("worker", "--no-nanny", "--nthreads", n, "--name", n, "--local-directory", ".") for n in "12"]
        told = elsewhere / "scheduler.json"
        wait_until(lambda: told.exists() and told.read_text().rstrip().endswith("}"))
        address = json.loads(told.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            with started("in", "-", *OPTIONS, "-o", "far", "--cluster", address, cwd=user) as run:
                run.stdin.write(first)
                # Results that nomen has not fetched yet are lost with the worker.
                wait_until(lambda: len(held := client.has_what()) == 2 and all(held.values()))
                workers[1].kill()
                _, said = run.communicate(second, timeout=200)
            assert len(client.nthreads()) == 1
        assert (run.returncode, said.decode()) == (1, local.stderr)
        found = contents(user / "far")
        assert found == contents(user / "local")
        assert b'RULE="my.number" LABEL="case"' in found["stdin.xml"] and b'SBT="FIN"' in found["stdin.xml"]

        shutil.copytree(SHIPPED, user / "model")
        near, far = (
            nomen("tag", "--model", "model", *where, stdin="igår åkte vrenkhed hem", cwd=user)
            for where in ([], ["--cluster", address])
        )
        assert (far.stdout, far.stderr) == (near.stdout, "")

        with started(*OPTIONS, "-o", "lost.xml", "--cluster", address, cwd=user) as run:
            run.stdin.write(json_lines(50))
            scheduler.kill()
            _, said = run.communicate(second, timeout=200)
        assert (run.returncode, said.count(b"\n"), b"lost the dask scheduler" in said) == (1, 1, True), said
        assert not (user / "lost.xml").exists()


def test_a_worker_with_another_nomen_refuses():
    options = {"lang": "sv", "skip": (), "gazetteers": (), "grammars": (), "neural": False, "model": None}
    blueprint = Blueprint.from_options(options | {"handover": None, "scheme": None, "new_tags": ()})
    blueprint.fingerprint = "of another release"
    with pytest.raises(NomenError, match="not the same"):
        blueprint.for_workers()()


def test_a_models_folder_travels_and_is_removed_afterwards(tmp_path, monkeypatch):
    model = shutil.copytree(SHIPPED, tmp_path / "model")
    options = {"lang": None, "skip": (), "gazetteers": (), "grammars": (), "neural": False, "model": model}
    blueprint = Blueprint.from_options(options | {"handover": 100, "scheme": None, "new_tags": ()})
    texts = ["igår åkte vrenkhed till krakvik", Document("Gestern fuhr Vrenkhed nach Krakvik.", lang="de")]
    expected = list(blueprint.taggers().tag_many(texts))
    sent = pickle.dumps(blueprint.for_other_machines())
    shutil.rmtree(model)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    taggers = pickle.loads(sent)()
    assert list(taggers.tag_many(texts)) == expected
    del taggers
    assert not list(tmp_path.iterdir())


def test_an_address_that_is_none_is_told_in_one_line():
    assert_refused(nomen("tag", "--cluster", "nonsense://127.0.0.1", stdin="Lund"), "cannot reach")
