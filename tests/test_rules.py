"""The rule notation, through a user's own grammar file."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import assert_refused
from support import nomen as run

import nomen


@pytest.fixture
def marked(tmp_path):
    """Tags a text with these rules, and marks what they decided."""

    def mark(rules, text):
        (tmp_path / "my.rules").write_text(rules, "utf-8")
        for e in reversed(nomen.load(grammars=[tmp_path / "my.rules"]).tag(text).entities):
            if e.rule.startswith("my."):
                text = f"{text[: e.start]}[{e.text}|{e.subtype}{e.role and ' as ' + e.role}]{text[e.end :]}"
        return text

    return mark


NOTATION = """
let CREW = {matroserna kockarna}
rule my.context -> OBJ/VHW 90   "skutan" [ CAPITAL+ ] "sjönk"
rule my.list -> PRS/ANM 90      CREW [ NAME ] ("," [ NAME ])* "och" [ NAME ]
rule my.two_tags -> PRS/MTH 90  [ NAME ] "härskar över" [LOC/AST: NAME ]
rule my.head -> OBJ/FWP 90      [ CAPITAL & {-knäcke}' ]
rule my.regex -> OBJ/PRD 90     [ /QX\\d{2}/ ]
rule my.count -> MSR/FRQ 90     [ "tick"{2,3} ]
rule my.edges -> WRK/PRJ 90     ^ [ "ensam" ] $
rule my.not -> EVN/RLG 90       [ "zabu" ] !"inte"
rule my.class -> PRS/CLC 90     @colour [ "qvirl" ]
rule my.atom -> LOC/FNC 90      [ <LOC> "norra" ]
rule my.longest -> WRK/RTV 90   [ "ab" "cd" | "cd" ] "ef"
rule my.block -> never 90       "soffan" [ NAME ]
stage revision
rule my.retype -> ORG/ATH 90    "heja" [ <LOC> ]
rule my.resize -> same 90       [ "lilla" <PRS> ]
rule my.shrink -> same 90       "kära" [ ~<PRS> & FIRST ] ~<PRS> & LAST
rule my.role -> same as ORG 90  [ <LOC> ] "knorrar"
"""


@pytest.mark.parametrize(
    "expected",
    [
        "Då skutan [Vind Brud|VHW] sjönk. Då skutan Vind flöt.",
        "Då kom matroserna [Ovar|ANM], [Neda|ANM], [Zill|ANM] och [Tuva|ANM].",
        "Att [Qvirl|MTH] härskar över [Zabu|AST] inte sant.",
        "Ät [Qvirlknäcke|FWP], se [Qvirlknäckes|FWP] pris, men inte Knäcke.",
        "Köp [QX12|PRD] men inte QX123.",
        "Ett tick, sedan [tick tick tick|FRQ].",
        "[Ensam|PRJ]\n\nEnsam är stark.",
        "Se zabu inte. Se [zabu|RLG]",
        "En röd [qvirl|CLC].",
        "Se [ab cd|RTV] ef.",
        "Tåg till [Nya Zeeland norra|FNC] och [Lund norra|FNC].",
        "Vi ropar heja [Nya Zeeland|ATH]!",
        "Där är [lilla Anna Berg|HUM].",
        "Hej kära [Anna|HUM] Berg.",
        "Och [Norge|PPL as ORG] knorrar.",
        "Där låg skutan. Vind sjönk.",
    ],
)
def test_notation(marked, expected):
    assert marked(NOTATION, re.sub(r"\[(.+?)\|.+?\]", r"\1", expected)) == expected


def test_a_blocking_rule_leaves_no_tag(tmp_path):
    (tmp_path / "my.rules").write_text(NOTATION, "utf-8")
    tagger = nomen.load(grammars=[tmp_path / "my.rules"])
    assert [entity.start for entity in tagger.tag("Vi köpte soffan Kivik i Kivik.").entities] == [24]


def test_a_definition_of_ones_own_changes_no_built_in_rule(tmp_path):
    (tmp_path / "my.rules").write_text('let PERSON = "zabu"\nrule my.own -> PRS/MTH 95 [ PERSON ]', "utf-8")
    found = nomen.load(grammars=[tmp_path / "my.rules"]).tag("Juristen Qvirl bad till zabu.").entities
    assert [entity.rule for entity in found] == ["person.occupation", "my.own"]


def test_a_rule_replaces_the_built_in_one_of_its_name(tmp_path):
    (tmp_path / "my.rules").write_text('rule person.animal -> PRS/MTH 95 "pudeln" [ NAME ]', "utf-8")
    [entity] = nomen.load(grammars=[tmp_path / "my.rules"]).tag("Vi rastade pudeln Qvirl.").entities
    assert entity.subtype == "MTH"


@pytest.mark.parametrize(
    ("rules", "phrases"),
    [
        ("\nrule a -> PRS/HUM 90\n  [ NAME\n  yes [A]", ["my.rules:4", "expected ']'"]),
        ("rule a -> PRS/XXX 90 [ NAME ]", ["my.rules:1", "PRS has the subtypes HUM"]),
        ("rule a -> PRS/HUM [ NAME ]", ["my.rules:1", "strength"]),
        ("rule a -> PRS/HUM 100 [ NAME ]", ["my.rules:1", "1 to 99"]),
        ("\n\nrule a -> PRS/HUM 90 [ NAEM ]", ["my.rules:3", "NAEM is not defined"]),
        ("rule a -> PRS/HUM 90 @ocupation [ NAME ]", ["my.rules:1", "@ocupation"]),
        ("rule a -> PRS/HUM 90 NAME", ["my.rules:1", "no [ ]"]),
        ("rule a -> PRS/HUM 90 [ NAME [ NAME ] ]", ["my.rules:1", "do not nest"]),
        ("rule a -> PRS/HUM 90\n[ /(/ ]", ["my.rules:2", "regular expression"]),
        ('rule a -> PRS/HUM 90\n[ "open ]', ["my.rules:2", "left open"]),
        ('rule a -> PRS/HUM 90 [ !("a" "b") ]', ["my.rules:1", "single token"]),
        ("let A = B\nlet B = A\nrule a -> PRS/HUM 90 [ A ]", ["my.rules:", "by means of itself"]),
        ("rule a -> PRS/HUM 9 [ NAME ]\nrule a -> PRS/HUM 9 [ NAME ]", ["my.rules:2", "already defined"]),
        ("rule a -> same 90 [ NAME ]", ["my.rules:1", "stage revision"]),
        ("use time.date 50", ["my.rules:1", "a language's own files"]),
        ("stage final", ["my.rules:1", "unknown stage"]),
        ("rule a -> PRS/HUM 90 [ ((NAME{20}){20}){20} ]", ["my.rules:1", "more than 1000"]),
    ],
)
def test_a_broken_rule_is_told_with_file_and_line(tmp_path, rules, phrases):
    (tmp_path / "my.rules").write_text(rules, "utf-8")
    with pytest.raises(nomen.NomenError) as caught:
        nomen.load(grammars=[tmp_path / "my.rules"])
    assert all(phrase in str(caught.value) for phrase in phrases), caught.value


def test_the_command_line_tells_a_broken_rule_in_one_line(tmp_path):
    (tmp_path / "my.rules").write_text("rule a -> PRS/HUM 90 [ NAME", "utf-8")
    assert_refused(run("tag", "--grammar", "my.rules", stdin="Hej", cwd=tmp_path), "my.rules:1")


def test_check_names_each_example_that_fails(tmp_path):
    rules = 'rule my.a -> OBJ/VHW 90\n"skutan" [ NAME ]\nyes Se skutan [Vind].\nyes Se [Vind].\nno Se skutan Vind.\n'
    (tmp_path / "my.rules").write_bytes(rules.replace("\n", "\r\n").encode("utf-16"))
    result = run("check", "--grammar", "my.rules", cwd=tmp_path)
    assert result.returncode == 1
    assert [line.split(" ")[0] for line in result.stderr.splitlines()] == ["my.rules:4:", "my.rules:5:"]
    assert "2 failed" in result.stdout


# Each pattern in the notation, and as a regular expression over the words' first letters.
WORDS = st.sampled_from("abc").map(lambda letter: (f'"{letter}x"', letter))
PATTERNS = st.recursive(
    WORDS,
    lambda inner: (
        st.tuples(inner, inner).map(lambda p: (f"({p[0][0]} {p[1][0]})", f"(?:{p[0][1]}{p[1][1]})"))
        | st.tuples(inner, inner).map(lambda p: (f"({p[0][0]} | {p[1][0]})", f"(?:{p[0][1]}|{p[1][1]})"))
        | st.tuples(inner, st.sampled_from(["?", "*", "+", "{2}", "{1,2}", "{2,}"])).map(
            lambda p: (f"({p[0][0]}{p[1]})", f"(?:{p[0][1]}{p[1]})")
        )
    ),
    max_leaves=5,
)


@settings(max_examples=3)
@given(st.lists(PATTERNS, min_size=12, max_size=12), st.lists(st.text("abc", min_size=1, max_size=5), min_size=30))
def test_patterns_match_as_regular_expressions_do(tmp_path_factory, patterns, texts):
    path = tmp_path_factory.mktemp("rules") / "my.rules"
    path.write_text("".join(f'rule my.r{n} -> OBJ/PRD 90 "k{n}" [ {p} ] "slut"\n' for n, (p, _) in enumerate(patterns)))
    tagger = nomen.load(grammars=[path])
    for number, (_, regex) in enumerate(patterns):
        for letters in texts:
            words = " ".join(letter + "x" for letter in letters)
            found = [entity.text for entity in tagger.tag(f"Se k{number} {words} slut").entities]
            assert found == ([words] if re.fullmatch(regex, letters) else [])


@pytest.mark.parametrize(
    "alternatives",
    [
        ('"aaa" [CAPITAL]', '[CAPITAL] "bbb"', ""),
        ('"aaa" [CAPITAL]', "[CAPITAL]", '"nu"'),
        ("[LOC/PPL: CAPITAL]", "[CAPITAL]", '"nu"'),
    ],
)
def test_the_order_of_alternatives_does_not_matter(tmp_path, alternatives):
    *choices, after = alternatives

    def reasons(first, second):
        rules = tmp_path / "my.rules"
        rules.write_text(f'rule a -> OBJ/PRD 60 ({first} | {second}) {after}\nrule b -> OBJ/PRD 60 "aaa" [CAPITAL]\n')
        tagger = nomen.load(grammars=[rules])
        [why] = [each for each in tagger.explain(tagger.analyse("se aaa Qzorp nu.")) if each.entity.text == "Qzorp"]
        return why.support, sorted((proposal.rule, proposal.tag) for proposal in why.agreeing + why.beaten)

    assert reasons(*choices) == reasons(*choices[::-1])
    assert (reasons(*choices)[0] == 60) == (not after)
