"""The page that `nomen eval --report` writes."""

import pytest

from nomen import Document, Entity
from nomen.scoring import compare, html_report

from .looks import PHONE, can_be_seen, colours, expect, fits_in_width, least_contrast

# A word, the gold's label, the predicted one and its rule.
ROWS = [
    *[("Eva", "person", "person", "busy")] * 10,
    *[("Åre", "place", "place", "list.places")] * 2,
    ("Åre", "inst", "inst", "team"),
    ("Årehus", "inst", "place", "list.places"),
    ("Tor", "myth", "person", "worst & <i>"),
    ("Brunte", "animal", "person", "worst & <i>"),
    ("Hjo", "place", "", ""),
    ("<script>alert(1)</script>", "", "work", "worst & <i>"),
]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    text, gold, predicted = "", [], []
    for word, label, theirs, rule in ROWS:
        span = len(text), len(text) + len(word), word, ""
        gold += [Entity(*span, label=label)] * bool(label)
        predicted += [Entity(*span, method="grammar", rule=rule, label=theirs)] * bool(theirs)
        text += f"{word} i Åre\n"
    tally = compare([Document(text, entities=gold)], [Document(text, entities=predicted)])
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text("".join(html_report.report(tally, "gold")), "utf-8")
    return path.as_uri()


@pytest.fixture
def page(watched, address):
    watched.goto(address)
    return watched


def test_tables_sort(page):
    rules, errors = page.locator("#rules tbody a"), page.locator("#rules").get_by_role("button", name="errors")
    errors.click()
    expect(rules).to_have_text(["worst & <i>", "list.places", "busy", "team"])
    page.keyboard.press("Enter")
    expect(rules).to_have_text(["busy", "team", "list.places", "worst & <i>"])
    # As text, 10 would come before 3.
    page.locator("#rules").get_by_role("button", name="hits").click()
    expect(rules.first).to_have_text("busy")
    page.locator("#labels").get_by_role("button", name="label").click()
    expect(page.locator("#labels td:first-child")).to_contain_text(["animal", "inst", "myth", "person", "work", "all"])


def test_back_and_forward_show_what_the_filters_name(page):
    shown, rule = page.locator("article:visible"), page.locator("[name=rule]")
    expect(shown).to_have_count(5)
    page.get_by_role("link", name="worst").click()
    expect(shown).to_have_count(3)
    assert can_be_seen(shown.first)
    page.get_by_label("spurious").uncheck()
    page.locator("[name=text]").press_sequentially("tor")
    expect(shown).to_have_count(1)
    for steps, count, named in ((-1, 3, "worst & <i>"), (-1, 5, ""), (2, 1, "worst & <i>")):
        page.evaluate("steps => history.go(steps)", steps)
        expect(shown).to_have_count(count)
        expect(rule).to_have_value(named)
    page.reload()
    expect(shown).to_contain_text(["Tor"])
    page.get_by_role("button", name="Show all").click()
    expect(shown).to_have_count(5)
    page.locator("#confusion tr:has(td:first-child:text-is('inst')) a:not(.agrees)").click()
    expect(shown).to_contain_text(["Årehus"])


def test_a_string_opens_its_own_mentions_in_the_gold(page):
    page.locator("#inconsistent").get_by_role("link", name="Åre").click()
    marks = page.locator("article:visible [data-side=gold] mark")
    expect(marks).to_have_text(["Åre"] * 3)
    assert marks.evaluate_all("marks => marks.map(mark => mark.dataset.tag)") == ["inst", "place", "place"]
    page.get_by_role("link", name="Show the disagreements").click()
    expect(page.locator("article:visible")).to_have_count(5)


def test_each_label_has_a_colour_of_its_own(page):
    assert len(set(colours(page.locator("#labels mark")))) == 6
    assert len(set(colours(page.locator("article", has_text="Tor").locator("mark")))) == 2
    assert least_contrast(page.locator("article mark")) >= 4.5
    page.set_viewport_size(PHONE)
    assert fits_in_width(page)
