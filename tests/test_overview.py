"""`--to html`: the overview of a corpus, and the page of one text."""

from dataclasses import replace

import pytest
from format_support import marked, written
from lxml import html

import nomen
from nomen.core.tags import SUBTYPES, tag_set
from nomen.formats.answers import overview

_CONTRASTS = """() => [...document.querySelectorAll("mark")].flatMap(mark => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(part => part / 255)
    .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
    .reduce((sum, part, n) => sum + part * [0.2126, 0.7152, 0.0722][n], 0.05);
  const back = light(getComputedStyle(mark).backgroundColor);
  return [null, "::after"].map(part => light(getComputedStyle(mark, part).color))
    .map(front => Math.max(front / back, back / front));
})"""


def dated(text, date):
    return replace(marked(text, date), fields={"date": date})


def test_the_overview_has_top_names_their_course_and_their_contexts():
    documents = dated("Hon for till [Hjo LOC/PPL] och [Lund LOC/PPL].", "2010"), dated("[Lunds LOC/PPL] torg", "2011")
    page = html.fromstring(written("html", *documents))
    lund, hjo = page.find_class("thing")
    assert (lund.findtext(".//span").strip(), lund.findtext("summary/b"), hjo.findtext("summary/b")) == (
        "Lund",
        "2",
        "1",
    )
    assert [li.text_content() for li in lund.iter("li")] == ["Hon for till Hjo och Lund. 2010", "Lunds torg 2011"]
    assert [cell.text for cell in lund.iter("td")] == ["2010", "1", "166,667", "2011", "1", "500,000"]
    assert lund.findtext(".//title") == "Most often in 2011"
    assert [text.text_content() for text in page.find_class("text")] == [each.text for each in documents]


def test_users_text_stays_text(tmp_path):
    odd = '</title></style><script>a()</script><img src="x">'
    documents = [replace(marked(f"{odd} [{odd} PRS/HUM] {odd}", odd), fields={odd: odd + n}) for n in "12"]
    documents[0].entities[0].id = odd
    documents[1].entities[0] = replace(documents[1].entities[0], type="", subtype="", label=odd)
    nomen.write(documents, tmp_path / "a.html", group_by=odd)
    page = html.fromstring((tmp_path / "a.html").read_bytes())
    assert not page.xpath("//script | //img | //link | //*[@src] | //a[not(starts-with(@href, '#'))]")
    assert page.find_class("thing")[0].findtext(".//mark") == odd


def test_the_page_stops_growing(monkeypatch):
    monkeypatch.setattr(overview, "TEXT_CHARACTERS", 5000)
    documents = [dated(f"[Hjo LOC/PPL] och [Q{n} ORG/CRP]", str(1100 + n)) for n in range(800)]
    small, large = written("html", *documents[:400]), written("html", *documents)
    assert len(large) < 1.05 * len(small)
    assert b"room for only the first" in large
    assert len(html.fromstring(written("html-text", *documents)).find_class("text")) == 800


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_in_a_browser(browser, tmp_path, scheme, count):
    own = [f"T{letter}" for letter in "ABCDEFGH"]
    text = " ".join(f"[Namn{'n' * 60} {type_}/X]" for type_ in [*SUBTYPES, *own]) + "\nen rad text" * 300
    documents = [replace(dated(text, str(2000 + n)), new_tags=tag_set(own).new) for n in range(count)]
    (path := tmp_path / "a.html").write_bytes(written("html", *documents))
    page = browser.new_page(viewport={"width": 360, "height": 640}, color_scheme=scheme)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert min(page.evaluate(_CONTRASTS)) >= 4.5
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.evaluate("document.querySelector('article').scrollIntoView(); scrollBy(0, 200)")
    box = page.locator("header").bounding_box()
    assert box["y"] == 0
    assert page.evaluate("y => document.elementFromPoint(100, y).closest('header') !== null", box["height"] / 2)
    assert requests == [path.as_uri()]
    page.close()
