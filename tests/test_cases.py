from functools import cache

import pytest
from case_files import FOLDER, read_cases
from support import nomen as run

import nomen
from nomen.core.tags import TAGS
from nomen.rules.compiler import read_rules
from nomen.storage.resources import GRAMMARS
from nomen.text.language import language_codes

load = cache(nomen.load)
KNOWN_FAILURE = pytest.mark.xfail(strict=True, reason="the rules get this wrong")
CASES = [
    pytest.param(case, id=case.place, marks=[KNOWN_FAILURE] if case.is_known_failure else [])
    for path in sorted(FOLDER.glob("*.txt"))
    for case in read_cases(path)
]


def rules_of(lang, scheme=None):
    return read_rules(load(lang).language.grammar_layers(scheme))[1].values()


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    assert case.outcome(load(case.lang)) == case.marked


@pytest.mark.parametrize("lang", language_codes())
def test_the_rules_pass_their_examples(lang):
    layers = load(lang).language.layers
    schemes = {path.stem for layer in layers for path in (GRAMMARS / layer).glob("schemes/*.rules")}
    for options in [[], *(["--scheme", scheme] for scheme in sorted(schemes))]:
        result = run("check", "--lang", lang, *options)
        assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("lang", language_codes())
def test_every_rule_has_an_example(lang):
    assert [rule.name for rule in rules_of(lang) if not any(example.matches for example in rule.examples)] == []


def test_every_swedish_subtype_is_reached_by_a_rule():
    assert TAGS - {rule.tag for rule in rules_of("sv")} == set()
