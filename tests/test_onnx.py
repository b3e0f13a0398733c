"""The network in ONNX Runtime: with no torch, the same as in torch, and the same in any company."""

import json
import os
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
import safetensors.torch
from click.testing import CliRunner
from neural_support import NETWORK_ALONE, PEOPLE, PLACES, QUICK, run, torch, write_corpus, write_encoder
from support import assert_refused, tags
from support import nomen as run_apart

import nomen
from nomen.neural import SHIPPED, export, storage
from nomen.neural.__main__ import main as write_graph
from nomen.neural.prediction import load_for_tagging, predict
from nomen.neural.runtime import ExportedNetwork
from nomen.neural.tasks import Task
from nomen.neural.windows import STATES

# Trained by version 1 from the tests' tiny encoder and corpus.
FIRST_VERSION = Path(__file__).parent / "stored" / "model-1"
LINE = "igår åkte vrenkhed till krakvik med tåget"
WORDS = f"{LINE} Anna Lindh Göteborgs Volvo Müller Tromsø och sa , . ( 1998 – ½ é Москва 中文 ❤️ {'x' * 300}".split()
HEAVY = ("torch", "transformers", "tokenizers", "onnx", "onnxscript", "huggingface_hub")


@pytest.fixture(autouse=True)
def _on_the_processor(monkeypatch):
    monkeypatch.setattr("nomen.neural.prediction.has_gpu", lambda: False)


def without(modules, *arguments, stdin=LINE):
    code = f"import sys, nomen.cli; sys.modules.update(dict.fromkeys({modules})); nomen.cli.main()"
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")


def names_on_the_light_extra(model, text):
    skips = [f"--skip={stage}" for stage in NETWORK_ALONE["skip"]]
    result = without(HEAVY, "tag", "--model", model, "--handover", 100, *skips, "--lang=sv", "--to=jsonl", stdin=text)
    assert result.stderr == ""
    return [(entity["text"], entity["type"]) for entity in json.loads(result.stdout)["entities"]]


def sentences(count):
    random = Random(1)
    return [random.choices(WORDS, k=random.randint(1, 6)) for _ in range(count)]


def probabilities(network, words, task="names"):
    return np.exp(np.concatenate([answer[task] for answer in predict(network, words, [task])]))


def test_the_shipped_model_needs_no_torch():
    light, full = without(HEAVY, "tag", "--neural"), run_apart("tag", "--neural", stdin=LINE)
    assert (light.stdout, light.stderr) == (full.stdout, "")
    assert ("krakvik", "LOC") in names_on_the_light_extra(SHIPPED, LINE)


@pytest.mark.parametrize(
    ("missing", "arguments", "extra"),
    [
        (("onnxruntime", *HEAVY), ["tag", "--neural"], "onnx"),
        (HEAVY, ["tag", "--model", "someone/model"], "neural"),
        (HEAVY, ["tag", "--model", FIRST_VERSION], "neural"),
        (HEAVY, ["train", "corpus.conll", "-o", "model"], "neural"),
    ],
)
def test_a_missing_extra_gets_one_line(missing, arguments, extra):
    assert_refused(without(missing, *arguments), f"pip install 'nomen[{extra}]'")


def test_the_shipped_graphs_compute_what_torch_does(tmp_path):
    words, in_torch = sentences(20), storage.load(SHIPPED)
    exact, in_integers = probabilities(in_torch, words), load_for_tagging(SHIPPED)
    assert in_integers.pieces.of([WORDS]) == in_torch.pieces.of([WORDS])
    assert np.abs(probabilities(in_integers, words) - exact).max(1).mean() < 0.02
    states = [predict(network, [LINE.split()], [STATES])[0][STATES] for network in (in_torch, in_integers)]
    assert np.corrcoef(*map(np.ravel, states))[0, 1] > 0.98

    # As version 1 wrote a model that was trained from the shipped one: in float16, and with no graph.
    folder = shutil.copytree(SHIPPED, tmp_path / "own", ignore=shutil.ignore_patterns("graph*", "*.safetensors"))
    safetensors.torch.save_file({k: v.half() for k, v in in_torch.state_dict().items()}, folder / "model.safetensors")
    manifest = folder / "nomen.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"compact": False}))
    in_floats = load_for_tagging(folder)
    assert isinstance(in_floats, ExportedNetwork)
    np.testing.assert_allclose(probabilities(in_floats, words), exact, atol=0.01)


def test_neither_company_nor_threads_change_a_bit(monkeypatch):
    network, words = load_for_tagging(SHIPPED), sentences(40)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    alone = np.concatenate([probabilities(network, [each]) for each in words])
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert np.array_equal(probabilities(network, words), alone)


def test_the_output_is_the_same_for_any_jobs():
    filler = "det är så och så . " * 7000
    lines = "".join(json.dumps({"text": " ".join(words), "filler": filler}) + "\n" for words in sentences(12))
    one, two = (
        without(HEAVY, "tag", "--neural", "--from=jsonl", "--to=jsonl", "--jobs", n, stdin=lines) for n in (1, 2)
    )
    assert (one.returncode, one.stdout.count("\n"), one.stdout) == (0, 12, two.stdout)


def test_one_network_serves_every_language_until_its_files_change(tmp_path):
    model = shutil.copytree(SHIPPED, tmp_path / "model")
    swedish, german = (nomen.load(lang, model=model).fallback.network for lang in ("sv", "de"))
    assert swedish is german
    os.utime(model / "model.safetensors", (0, 0))
    assert load_for_tagging(model) is not swedish


@pytest.mark.parametrize("compact", [False, True])
def test_a_trained_model_runs_on_the_light_extra(compact, tmp_path):
    write_encoder(tmp_path / "encoder")
    corpus, model = write_corpus(tmp_path / "corpus.conll"), tmp_path / "model"
    run("train", corpus, "--model", tmp_path / "encoder", "-o", model, *QUICK, *["--compact"] * compact)
    assert names_on_the_light_extra(model, "Lo Brink bor i Ulvsta.") == [("Lo Brink", "PRS"), ("Ulvsta", "LOC")]


def test_a_model_from_corrected_files_runs_on_the_light_extra(tmp_path):
    write_encoder(tmp_path / "encoder")
    (tmp_path / "corrected").mkdir()
    for number, (who, where) in enumerate(product(PEOPLE, PLACES)):
        text = f"{who} bor i {where}."
        place = f"{len(text) - len(where) - 1} {len(text) - 1}"
        (tmp_path / "corrected" / f"{number}.txt").write_text(text)
        (tmp_path / "corrected" / f"{number}.ann").write_text(
            f"T1\tORG 0 {len(who)}\t{who}\nT2\tLOC {place}\t{where}\n"
        )
    run("train", tmp_path / "corrected", "--model", tmp_path / "encoder", "-o", tmp_path / "model", *QUICK)
    assert names_on_the_light_extra(tmp_path / "model", "Olbo bor i Ulvsta.") == [("Olbo", "ORG"), ("Ulvsta", "LOC")]


def test_every_kind_of_task_is_answered_as_in_torch(tmp_path):
    network = storage.load(FIRST_VERSION)
    torch.manual_seed(0)
    network.learn(Task("mood", "sentence", ("glad", "sad", "calm")))
    storage.save(network, tmp_path, compact=False, training={})
    words = [["Olbo", "bor"], [], ["i", "Tallmo"], ["Lo", "Brink", "bor", "i", "Ulvsta", "."] * 20]
    for task in network.tasks:
        exported, exact = (probabilities(load(tmp_path), words, task) for load in (load_for_tagging, storage.load))
        np.testing.assert_allclose(exported, exact, atol=1e-4)


def test_a_model_of_version_1_opens_and_can_be_given_a_graph(tmp_path):
    model, text = shutil.copytree(FIRST_VERSION, tmp_path / "model"), "Lo Brink bor i Ulvsta."
    found = tags(nomen.load("sv", model=model, **NETWORK_ALONE).tag(text))
    assert [(name, tag[:3]) for name, tag in found] == [("Lo Brink", "PRS"), ("Ulvsta", "LOC")]
    assert CliRunner().invoke(write_graph, [str(model)]).exit_code == 0
    assert names_on_the_light_extra(model, text) == [("Lo Brink", "PRS"), ("Ulvsta", "LOC")]
    assert all(file.read_bytes() == (model / file.name).read_bytes() for file in FIRST_VERSION.iterdir())


def test_a_model_that_cannot_be_traced_is_still_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "cached", lambda *_: 1 / 0)
    with pytest.warns(UserWarning, match="runs only with the extra neural"):
        storage.save(storage.load(FIRST_VERSION), tmp_path, compact=False, training={})
    assert isinstance(load_for_tagging(tmp_path), torch.nn.Module)


@pytest.mark.parametrize("file", ["graph.json", "graph-int8.onnx", "model.safetensors", "tokenizer.json"])
def test_a_cut_file_gets_one_line(file, tmp_path, capfd):
    model = shutil.copytree(SHIPPED, tmp_path / "model")
    os.truncate(model / file, 1000)
    with pytest.raises(nomen.NomenError, match=r"damaged: .+\Z"):
        load_for_tagging(model)
    assert capfd.readouterr() == ("", "")
