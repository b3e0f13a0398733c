"""A language that a user adds, as grammars/README.md describes it."""

import pytest
from click.testing import CliRunner
from support import tags

import nomen
from nomen.cli.check import command as check
from nomen.text import language

CLASSES = {"common": "hund", "frequent": "er", "function_word": "er", "usually_name": "jens", "title": "hr."}
WORDS = """
let COUNT = NUMBER
let UP_TO = "til"
let ONE_OR_HALF = "en"
let SCALE = "tusind"
let LENGTH_UNIT = {alen favne}
"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """The common folders, and the least that a language needs."""
    root = tmp_path_factory.mktemp("data")
    for folder in (language.GRAMMARS, language.GAZETTEERS):
        (root / folder.name / "da").mkdir(parents=True)
        (root / folder.name / "common").symlink_to(folder / "common")
    (root / "grammars/da/language.toml").write_text('name = "Danish"', "utf-8")
    lists = "".join(f"# class: {name}\n{word}\n" for name, word in (CLASSES | {"occupation": "smed"}).items())
    (root / "gazetteers/da/words.txt").write_text(lists, "utf-8")
    return root


@pytest.fixture
def danish(data, monkeypatch):
    monkeypatch.setattr(language, "GRAMMARS", data / "grammars")
    monkeypatch.setattr(language, "GAZETTEERS", data / "gazetteers")

    def load(rules):
        (data / "grammars/da/own.rules").write_text(rules, "utf-8")
        return nomen.load("da")

    return load


def test_the_least_language_gets_the_common_rules_and_no_skeleton(danish):
    assert tags(danish(WORDS).tag("Det er 30 alen til Qvirl Tower.")) == [("Qvirl Tower", "LOC/FNC")]


def test_a_used_skeleton_runs_on_the_languages_words_and_further_alternatives(danish):
    tagger = danish(WORDS + 'use measure.length | [ "et" "stenkast" ]')
    found = tags(tagger.tag("Det er 3 til 4 tusind alen, ikke et stenkast."))
    assert found == [("3 til 4 tusind alen", "MSR/DST"), ("et stenkast", "MSR/DST")]


def test_use_sets_the_strength_of_a_skeleton_or_a_rule(danish):
    tagger = danish(WORDS + "use measure.length 5\nuse place.facility_word 5")
    rules = {entity.rule for entity in tagger.tag("Det er 30 alen til Qvirl Tower.").entities}
    assert rules.isdisjoint({"measure.length", "place.facility_word"})


def test_check_tells_a_failed_example_in_the_languages_own_file(danish):
    danish(WORDS + "use measure.length\nyes Det er [3 alen].\nyes Det er [3 mil].")
    failures = CliRunner().invoke(check, ["--lang", "da"]).stderr.splitlines()
    [failure] = [line for line in failures if "measure.length" in line]
    assert "own.rules:9:" in failure


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("use measure.lenght", r"own\.rules:1: .*needs a rule measure\.lenght"),
        (WORDS + "use measure.area", r"measure\.rules:\d+: AREA_UNIT is not defined"),
        (WORDS + "use measure.length\nuse measure.length", r"own\.rules:8: .*already defined"),
        ("use measure.length 100", r"own\.rules:1: .*1 to 99"),
    ],
)
def test_a_broken_use_is_told_with_file_and_line(danish, rules, message):
    with pytest.raises(nomen.NomenError, match=message):
        danish(rules)
