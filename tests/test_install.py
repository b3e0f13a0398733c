"""The built wheel, used from outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import ROOT

from nomen.text.language import language_codes

SOURCES = ("nomen", "gazetteers", "grammars", "schemas")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / "source" / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, folder / "source")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, folder / "source"]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def files(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in paths if "__pycache__" not in path.parts}


def test_the_wheel_holds_all_code_and_data(installed):
    expected = files(ROOT / "nomen")
    for name in SOURCES[1:]:
        expected |= {name / path for path in files(ROOT / name) if path.parts[0] != "build"}
    assert files(installed / "nomen") == expected


def test_the_data_stays_under_25_mb_for_tagging_and_10_for_linking(installed):
    def size(name):
        folder = installed / "nomen" / name
        return sum((folder / path).stat().st_size for path in files(folder))

    assert sum(map(size, SOURCES[1:])) - size("gazetteers/ids") < 25e6
    assert size("gazetteers/ids") < 10e6


def test_each_language_runs_from_the_wheel_and_reads_only_its_own_data(installed):
    script = """
import sys, nomen
opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(str(arguments[0])))
tagger = nomen.load(sys.argv[1])
assert nomen.__file__.startswith(sys.argv[2]) and "torch" not in sys.modules
folders = {path.split("gazetteers/")[1].split("/")[0] for path in opened if "/nomen/gazetteers/" in path}
assert folders == set(tagger.language.layers), folders
print(*(entity.type for entity in tagger.tag("Anna Andersson, Berlin.").entities))
"""
    for lang in language_codes():
        command = [sys.executable, "-c", script, lang, installed]
        environment = os.environ | {"PYTHONPATH": str(installed)}
        result = subprocess.run(command, cwd=installed.parent, env=environment, capture_output=True, text=True)
        assert (result.stdout, result.stderr) == ("PRS LOC\n", "")
