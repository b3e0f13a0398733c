"""`nomen eval` and `nomen agree`."""

import json
from dataclasses import replace

import pytest
from format_support import marked, read, written
from hypothesis import given
from hypothesis import strategies as st
from nervaluate import Evaluator
from support import assert_refused, nomen, shared

from nomen.corpora import read_corpus, with_entities_from
from nomen.scoring import compare, evaluate
from nomen.scoring.agreement import agreements

# Token, gold, predicted: one of each outcome.
BOTH = """\
Eva B-PER B-PER
Tjärn I-PER I-PER
såg O O
Åre B-LOC B-PER
och O O
Bo B-PER O
Ek I-PER B-PER
i O O
Lilla B-ORG O
Bolaget I-ORG B-LOC
vid O O
Åre B-ORG O
<script>alert(1)</script> O B-ORG
"""


@pytest.fixture
def both(tmp_path):
    (tmp_path / "both.conll").write_text(BOTH, "utf-8")
    return tmp_path / "both.conll"


def columns(content):
    gold = read("a.conll", content)
    return gold, [with_entities_from(document, 3) for document in gold]


def test_each_measure_gives_its_own_credit(both):
    result = json.loads(nomen("eval", both, "--predicted-column", 3, "--json", "--errors").stdout)
    assert result["scheme"] == "uner"
    assert set(result["outcomes"].values()) == {1}
    recall = {name: result[name]["recall"] for name in ("strict", "detection", "attribute", "extent", "muc")}
    assert recall == {"strict": 0.2, "detection": 0.8, "attribute": 0.4, "extent": 0.4, "muc": 0.4}
    assert (result["labels"]["PER"]["precision"], result["labels"]["PER"]["recall"]) == (1 / 3, 1 / 2)
    assert result["labels"]["PER"]["f1"] == pytest.approx(0.4)
    assert result["labels"]["PER"]["effectiveness"] == pytest.approx(1 - ((4 / 9 + 1 / 4) / 2) ** 0.5)
    assert result["inconsistent"] == {"Åre": {"LOC": 1, "ORG": 1}}
    assert len(result["disagreements"]) == 5


TAG = st.sampled_from(["O", "O", "B-PER", "I-PER", "B-LOC", "I-LOC"])


@given(st.lists(st.lists(st.tuples(TAG, TAG), min_size=1, max_size=8), max_size=4))
def test_strict_figures_are_those_of_nervaluate(sentences):
    sentences = [[("B-PER", "B-PER"), ("B-LOC", "B-LOC")], *sentences]
    content = "".join("".join(f"ord\t{a}\t{b}\n" for a, b in sentence) + "\n" for sentence in sentences)
    ours = compare(*columns(content)).strict
    gold, predicted = ([[tags[side] for tags in sentence] for sentence in sentences] for side in (0, 1))
    theirs = Evaluator(gold, predicted, tags=["PER", "LOC"], loader="list").evaluate()["overall"]["strict"]
    assert (ours.correct, ours.predicted, ours.gold) == (theirs.correct, theirs.actual, theirs.possible)
    assert ours.f1 == pytest.approx(theirs.f1)


def test_swener_gets_its_known_score_on_suc():
    options = ("--predicted-column", "swener_tags", "--labels", "PRS,LOC,ORG,EVN,OBJ,WRK")
    assert "Strict F1 39.3 " in nomen("eval", shared("data/sv/suc/dev.jsonl.gz"), *options).stdout


def test_the_tagger_sees_the_tokens_and_never_the_answer():
    seen = []

    class Echo:
        def __init__(self, scheme):
            seen.append(scheme)

        def tag_many(self, documents):
            return (seen.append(document) or document for document in documents)

    gold = read("a.jsonl", '{"tokens": ["Eva"], "ner_tags": ["B-person"], "swener_tags": ["B-PRS"]}')
    assert evaluate(gold, Echo).strict.predicted == 0
    assert seen == ["suc", replace(gold[0], entities=[], fields={}, original=None)]


def test_only_the_labels_that_the_gold_can_have_are_scored():
    gold = "Vi O\nåkte O\ntill O\nStockholm B-{}\nden O\n3 O\nmaj O\n2011 O\n. O\n"
    for label in ("place", "LOC"):
        assert evaluate(read("a.conll", gold.format(label))).strict.f1 == 1
    assert evaluate([marked("Vi åkte till [Stockholm LOC/PPL] den 3 maj 2011.")]).strict.f1 == 1
    assert "TME" in evaluate([marked("Vi åkte [i går TME/DAT].")]).by_label()


def test_a_name_of_a_kind_that_is_not_scored_is_no_error():
    tally = compare(*columns("Eva B-person B-PER\nLucia B-other B-PER\nbor O B-PER\n"))
    assert (tally.strict.correct, tally.strict.predicted, tally.left_out) == (1, 2, {"other": 1})


def test_animal_and_myth_count_as_persons_by_type():
    tally = compare(*columns("Rex B-animal B-person\nÅre B-place B-inst\n"))
    assert (tally.strict.f1, tally.by_type().f1) == (0, 0.5)


def test_the_scheme_tells_the_language_unless_the_user_does():
    def language(*options):
        return json.loads(nomen("eval", "-", "--json", *options, stdin="Oslo B-GPE_LOC\n").stdout)["lang"]

    assert (language(), language("--lang", "sv")) == ("nb", "sv")


def test_labels_of_ones_own_are_compared_as_they_stand():
    assert compare(*columns("a B-GENE B-GENE\nb O B-DRUG\nc O O\n")).strict.precision == 0.5


def test_a_treebank_is_scored_on_its_proper_nouns():
    words = [("Vi", "PRON"), ("bor", "VERB"), ("i", "ADP"), ("Stockholm", "PROPN")]
    content = "".join(f"{n}\t{word}\t_\t{pos}" + "\t_" * 6 + "\n" for n, (word, pos) in enumerate(words, 1))
    tally = evaluate(read("a.conllu", content))
    assert (tally.labelling.by_token, tally.strict.gold, tally.strict.f1) == (True, 1, 1)


def test_skip_and_by_rule():
    gold = "Vi O\nsåg O\nStockholm B-LOC\n"
    full, bare = (
        json.loads(nomen("eval", "-", "--json", *skipped, stdin=gold).stdout)
        for skipped in ([], ["--skip", "gazetteer", "--skip", "grammar"])
    )
    assert ([rule["precision"] for rule in full["rules"]], bare["strict"]["recall"]) == ([1], 0)
    assert full["rules"][0]["rule"] in nomen("eval", "-", "--by", "rule", stdin=gold).stdout


def test_the_interval_narrows_with_more_text():
    def interval(times):
        return compare(*columns("Eva B-PER B-PER\n\nBo B-PER B-LOC\n\n" * times)).interval()

    (wide_low, wide_high), (low, high) = interval(10), interval(2000)
    assert wide_low < low <= 0.5 <= high < wide_high
    assert interval(10) == (wide_low, wide_high)


def test_a_prediction_may_be_spaced_and_divided_otherwise():
    gold = read("a.conll", "Eva B-PER\nkom O\n. O\n\nÅre B-LOC\n! O\n")
    assert compare(gold, [marked("[Eva PRS/HUM]  kom.\r\n[Åre LOC/PPL]!")]).strict.f1 == 1


@pytest.mark.parametrize(
    ("text", "told"),
    [("Eva gick.", "at character 4 of document"), ("Eva", "has ended"), ("Eva kom. Sedan", "goes on with 'Sedan'")],
)
def test_another_text_is_refused(tmp_path, text, told):
    (tmp_path / "theirs.jsonl").write_bytes(written("jsonl", marked(text)))
    result = nomen("eval", "-", "--predicted", tmp_path / "theirs.jsonl", stdin="Eva B-PER\nkom O\n. O\n")
    assert_refused(result, "theirs.jsonl: the texts differ", told)


def test_bad_requests_are_refused(both, tmp_path):
    assert_refused(nomen("eval", "-", stdin="Eva kom hit.\n"), "no names are marked")
    assert_refused(nomen("eval", both, "--labels", "DOG"), "choose labels among")
    assert_refused(nomen("eval", both, "--column", "9"), "both.conll: no column '9'")
    assert_refused(nomen("eval", both, "--report", both), "would overwrite an input")
    assert_refused(nomen("eval", tmp_path / "none.conll", "--report", tmp_path / "a.html"), "none.conll: cannot read")
    assert [path.name for path in tmp_path.iterdir()] == ["both.conll"]


def test_the_report_filters_its_disagreements(browser, both, tmp_path):
    nomen("eval", both, "--predicted-column", 3, "--report", tmp_path / "report.html")
    faults = []
    with browser.new_page() as page:
        page.on("pageerror", lambda fault: faults.append(fault))
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        page.goto((tmp_path / "report.html").as_uri())
        shown = page.locator("article:visible")
        assert shown.count() == 5
        assert "<script>alert(1)</script>" in shown.last.text_content()
        page.get_by_label("missed").uncheck()
        assert shown.count() == 4
        page.locator("#confusion tr", has_text="LOC").last.locator("td").nth(1).click()
        assert shown.locator("b").all_text_contents() == ["wrong type"]
    assert not faults


def test_agreement_in_columns_and_in_files(both, tmp_path):
    for name, documents in zip("ab", columns(BOTH), strict=True):
        (tmp_path / f"{name}.jsonl").write_bytes(written("jsonl", *documents))
    [pair] = json.loads(nomen("agree", both, "--json").stdout)["pairs"]
    # Six of 13 tags are the same. The products are for O, B-PER, I-PER, B-LOC and B-ORG.
    chance = (5 * 7 + 2 * 3 + 2 * 1 + 1 * 1 + 2 * 1) / 169
    assert pair["kappa"] == pytest.approx((6 / 13 - chance) / (1 - chance))
    [in_files] = json.loads(nomen("agree", tmp_path / "a.jsonl", tmp_path / "b.jsonl", "--json").stdout)["pairs"]
    assert (pair["typed_f1"], pair["untyped_f1"]) == (in_files["typed_f1"], in_files["untyped_f1"]) == (0.2, 0.4)
    assert_refused(nomen("agree", tmp_path / "a.jsonl"), "needs two columns of tags")


def test_agreement_across_tag_sets_needs_a_scheme():
    content = "Eva B-person B-PRS\nÅre B-place B-LOC\n"
    assert_refused(nomen("agree", "-", stdin=content), "share no label (person and PRS)")
    assert json.loads(nomen("agree", "-", "--scheme", "uner", "--json", stdin=content).stdout)["pairs"][0]["kappa"] == 1


def test_gold_with_labels_on_only_some_names_is_scored_by_type():
    gold = marked("[Eva PRS/HUM] kom [i går TME/DAT]")
    gold.entities[0].label = "PER"
    assert list(compare([gold], [gold]).by_label()) == ["PRS", "TME"]


def test_agreement_is_that_of_the_barner_paper():
    titles = ("Blackjack", "Google", "Oberösterreichische-Nachrichten", "Viakanthof")
    documents = [d for title in titles for d in read_corpus(shared(f"data/bar/double/bar_wiki_{title}.tsv.gz"))]
    [pair] = agreements((d, {n: with_entities_from(d, n).entities for n in "23"}) for d in documents).values()
    figures = [100 * figure for figure in (pair.raw, pair.kappa, pair.untyped.f1, pair.typed.f1)]
    assert figures == pytest.approx([99.11, 94.04, 94.99, 88.32], abs=0.01)
