"""Explanations in words: the sentence, the marks, the other mentions, the losers and the rules' text."""

import json
import random
import re
from dataclasses import asdict

import pytest
from support import ROOT, assert_refused
from support import nomen as run

import nomen
from nomen.core.tags import SUBTYPES, TAGS
from nomen.engine.explanation.wording import KINDS
from nomen.rules.compiler import read_rules
from nomen.text.language import language_codes, load_language


@pytest.fixture(scope="module")
def swedish():
    return nomen.load("sv")


def explained(tagger, text, name):
    return next(each for each in tagger.explain(tagger.analyse(text)) if each.entity.text == name)


def with_files(tmp_path, rules="", names=""):
    (tmp_path / "my.rules").write_text(rules, "utf-8")
    (tmp_path / "my.txt").write_text(names, "utf-8")
    files = {"grammars": [tmp_path / "my.rules"] * bool(rules), "gazetteers": [tmp_path / "my.txt"] * bool(names)}
    return nomen.load("sv", **files)


@pytest.mark.parametrize(
    ("text", "name", "sentence", "marked"),
    [
        (
            "Det sade Litauens nye president.",
            "Litauens",
            "A country or territory that acts as an institution, since it is followed by “president”,",
            ["president"],
        ),
        ("Vi åkte till Norrland.", "Norrland", "in a list of Swedish provinces", []),
        ("Vi åkte till Botkyrka.", "Botkyrka", "in a list of Swedish municipalities", []),
        ("Det sade Drakflygverkets chef.", "Drakflygverkets", "it has the ending “-verket”", ["verket"]),
        ("Hästarna Qirala, Zabu och Zumbor betade.", "Zumbor", "An animal, since it is in a row", ["Hästarna"]),
        ("Qirala låg där. Vi rastade hunden Qirala.", "Qirala", "another mention, where it is", ["hunden", "Qirala"]),
        ("Ylva Vrenkhed kom. Vi såg Vrenkhed.", "Vrenkhed", "the fuller name “Ylva Vrenkhed”", ["Ylva Vrenkhed"]),
        ("Vi såg Norrlands skogar.", "Norrlands", "without the ending “-s” it is in a list of", []),
        ("Priset steg 20 procent.", "20 procent", "A percentage, since it is a number with “procent”.", ["procent"]),
    ],
)
def test_the_sentence_quotes_what_is_marked(swedish, text, name, sentence, marked):
    why = explained(swedish, text, name)
    assert sentence in why.sentence
    assert [text[mark.start : mark.end] for mark in why.marks] == marked


def test_cues_are_put_in_words(swedish):
    why = explained(swedish, "Hon föddes i Zqarb.", "Zqarb")
    [cue] = [each for each in why.cues_in_words if each.text == "the word “i” before it"]
    assert cue.weight > 0 and [(mark.start, mark.end) for mark in cue.marks] == [(11, 12)]


def test_the_other_mentions_are_counted(swedish):
    text = "Herr Qorm rodde hem. Qorms hustru log. Där kom doktor Qorm. De kom till kuststaden Qorm."
    mentions = explained(swedish, text, "Qorm").mentions
    assert (mentions.total, mentions.by_tag) == (4, {"PRS/HUM": 3, "LOC/PPL": 1})
    assert mentions.sentence == "It is a person in 3 of 4 mentions, otherwise a town, region or country (1)."
    assert explained(swedish, "Vi åkte till Norrland.", "Norrland").mentions.sentence == ""


@pytest.mark.parametrize(
    ("text", "name", "loser", "why_lost"),
    [
        ("Där kom Anna Lund.", "Anna Lund", ("Lund", "LOC/PPL"), "It is only a part of “Anna Lund”."),
        ("Vi rastade hunden Matti.", "Matti", ("Matti", "PRS/HUM"), "for an animal is stronger: 98 against 85."),
        ("Matti låg där. Vi rastade hunden Matti.", "Matti", ("Matti", "PRS/HUM"), "says of it elsewhere speaks"),
        ("Tjuven försvann i en stulen Saab.", "Saab", ("Saab", "ORG/CRP"), "A revision rule"),
    ],
)
def test_a_loser_says_why_it_lost(swedish, text, name, loser, why_lost):
    reasons = [each.why_lost for each in explained(swedish, text, name).beaten if (each.text, each.tag) == loser]
    assert reasons and all(why_lost in reason for reason in reasons)


def test_any_text_is_explained_whole(swedish):
    """Sentences from the rules' examples, cut and joined at random."""
    examples = [each for text in swedish.explainer.book.texts.values() for each in text.examples]
    words, chance = [re.sub(r"[][]", "", each).split() for each in examples], random.Random(1)
    text = " ".join(word for _ in range(400) for word in chance.choice(words)[chance.randrange(2) :])
    explanations = swedish.explain(swedish.analyse(text))
    assert len(explanations) > 300
    for why in explanations:
        by = why.decided_by
        assert re.fullmatch(r"An? [^{}]+\.", why.sentence) and "matches it" not in why.sentence
        assert all(text[mark.start : mark.end] == mark.text for mark in why.marks)
        assert (", to judge by " in why.sentence) >= (by.method == "grammar" and by.strength < 5)
        assert all(each.why_lost.endswith(".") for each in why.beaten)
        assert all(each.reason and (each.line or not each.file) for each in (by, *why.agreeing, *why.beaten))
        assert not any(each.rule == by.rule and (by.method == "grammar" or each.tag == by.tag) for each in why.beaten)


def test_your_own_rules_and_lists_with_and_without_descriptions(tmp_path):
    rules = (
        'rule my.ship -> OBJ/VHW 95\n    "skutan" [ NAME ] | [ NAME ] "kapsejsade"\n'
        "    why {before} is a kind of ship.\n    why only ships do {after}\n"
        'rule my.plain -> OBJ/VHW 60 "ekan" [ NAME ] !NAME\n'
    )
    tagger = with_files(tmp_path, rules, "# tag: ORG/CLT\nQvirlarna\n# holds: local choirs\nZumborna\n")
    text = "Vi såg skutan Lund. Men Zabu kapsejsade. Vi ror ekan Qzorp till Qvirlarna och Zumborna."
    explanations = tagger.explain(tagger.analyse(text))
    assert [each.sentence.partition(", since ")[2] for each in explanations] == [
        "“skutan” is a kind of ship.",
        "only ships do “kapsejsade”.",
        "your rule my.plain matches it after “ekan”.",
        "it is in your list my.txt.",
        "it is in your list of local choirs.",
    ]
    assert {each.why_lost for each in explanations[0].beaten} == {
        "Your own rules and lists win over all that is built in."
    }
    assert tagger.rule("my.plain").text == rules.splitlines()[-1]


def test_faults_in_descriptions_are_told(tmp_path):
    rule = 'rule my.ship -> OBJ/VHW 95\n    "skutan" [ NAME ]\n    why {}\n    yes Vi såg skutan [Zabu].\n'
    (tmp_path / "a.rules").write_text(rule.replace("{}", "of {befor}"), "utf-8")
    assert_refused(run("check", "--grammar", tmp_path / "a.rules"), "a.rules:3", "unknown blank {befor}")
    (tmp_path / "a.rules").write_text(rule.replace("{}", "of {after}"), "utf-8")
    assert "a.rules:4: my.ship: no 'why' fits 'Zabu'" in run("check", "--grammar", tmp_path / "a.rules").stderr


def test_a_rule_can_be_opened(swedish):
    rule = swedish.rule("revision.place_with_office")
    assert rule.text in (ROOT / rule.file).read_text("utf-8")
    assert rule.examples == ["Det sade [Litauens] utrikesminister."] and "NATION" in rule.definitions
    shown = run("explain", "--rule", "measure.money").stdout
    assert all(part in shown for part in ("skeleton measure.money", "use measure.money", "let CURRENCY ="))
    assert_refused(run("explain", "--rule", "measure.mony"), "did you mean measure.money?")


def test_the_command_gives_what_python_does(swedish):
    text = "Juristen Ylva Vrenkhed tiger i Växjö."
    explanations = swedish.explain(swedish.analyse(text))
    record = json.loads(run("explain", "--json", stdin=text).stdout)
    assert record["explanations"] == json.loads(json.dumps(list(map(asdict, explanations))))
    assert record["rules"]["person.occupation"] == asdict(swedish.rule("person.occupation"))
    report = run("explain", stdin=text).stdout
    assert all(each.sentence in report for each in explanations)
    assert "*Juristen* [Ylva Vrenkhed] tiger" in report


def test_every_tag_is_spelled_out():
    assert KINDS.keys() >= TAGS.union(SUBTYPES)


@pytest.mark.parametrize("lang", language_codes())
def test_every_built_in_rule_and_list_has_a_description(lang):
    language = load_language(lang)
    schemes = [sorted((ROOT / "grammars" / layer).glob("schemes/*.rules")) for layer in language.layers]
    rules = read_rules([*language.grammar_layers(None), *([path] for layer in schemes for path in layer)])[1]
    assert [name for name, rule in rules.items() if not rule.why] == []
    for path in language.list_files():
        # All that comes before the first name.
        if opening := re.match(r"(?s).*?^# tag: \S.*?^[^#\n]", path.read_text("utf-8"), re.MULTILINE):
            assert re.search(r"^# holds: \S", opening[0], re.MULTILINE), path
