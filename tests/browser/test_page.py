"""The page of `nomen serve`."""

import json
import re
import subprocess
import sys
import time
import unicodedata

import pytest

from .looks import PHONE, can_be_seen, colours, expect, fits_in_width, least_contrast

pytest.importorskip("nomen.serve.app", reason="needs the extra `serve`")

TEXT = "😀 <script>alert(1)</script> Juristen Ylva Vrenkhed bor i Lund och arbetar på Skatteverket."
FILLER = "och så vidare, som det brukar heta.\n"
LONG = f"Hon bor i Lund.\n{FILLER * 40}Han ringde Qvarzo AB och Brixolt.\n{FILLER * 40}Vi bor också i Lund."
RESULT = "**/page/result"


@pytest.fixture(scope="module")
def address():
    command = [sys.executable, "-m", "nomen", "serve", "--port", "0", "--limit", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = server.stderr.readline()
            assert said.startswith("Serving http://127.0.0.1:"), said
            yield said.split()[1]
        finally:
            server.terminate()


@pytest.fixture
def page(watched, address):
    """Every test also shows that the page asks nothing of other hosts."""
    requested = []

    def note(request):
        requested.append(request.url)

    watched.on("request", note)
    watched.goto(address)
    yield watched
    watched.remove_listener("request", note)
    watched.unroute_all()
    watched.evaluate("sessionStorage.clear()")
    assert all(url.removeprefix("blob:").startswith(address) for url in requested)


def tag(page, text):
    page.locator("#text").fill(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")


def drop(page, name, content):
    script = """([name, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, [name, content])


def download(page, title, folder):
    page.get_by_label("Format to download").select_option(label=title)
    if is_firefox(page):
        # It saves the file, and tells Playwright nothing. The file is there, empty, before it is whole.
        page.get_by_role("button", name="Download").click()
        deadline = time.monotonic() + 60
        while not (saved := [file for file in folder.glob("*.jsonl") if file.stat().st_size]):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return saved[0].name, saved[0].read_text("utf-8")
    with page.expect_download() as waiting:
        page.get_by_role("button", name="Download").click()
    return waiting.value.suggested_filename, waiting.value.path().read_text("utf-8")


def is_firefox(page):
    return page.context.browser.browser_type.name == "firefox"


def names(page):
    return page.locator(".text mark")


def test_a_name_is_explained_in_the_apis_words(page, address):
    tag(page, TEXT)
    expect(names(page)).to_have_text(["Ylva Vrenkhed", "Lund", "Skatteverket"])
    expect(page.locator(".text")).to_have_text(TEXT)
    assert len(set(colours(names(page)))) == 3

    [document] = page.request.post(f"{address}api/explain", data={"text": TEXT}).json()["documents"]
    why, reasons = document["explanations"][0], page.locator("#reasons")
    names(page).first.click()
    expect(reasons.locator("p").first).to_have_text(why["sentence"])
    expect(reasons).to_contain_text(why["beaten"][0]["why_lost"])
    assert page.evaluate("[...CSS.highlights.get('trigger')].map(String)") == ["Juristen"]
    reasons.locator("summary").first.click()
    rule = document["rules"][why["decided_by"]["rule"]]
    expect(reasons.locator("pre:visible")).to_have_text(rule["text"])
    expect(reasons.locator(".example").first).to_have_text(re.sub(r"[][]", "", rule["examples"][0]))

    # The legend leaves the choice, and the next name opens at its first sentence.
    page.get_by_role("button", name="Person 1", exact=True).click()
    expect(names(page).first).to_have_class(re.compile("off"))
    expect(page.locator("#chosen")).to_have_text("Ylva Vrenkhed")
    page.set_viewport_size({"width": 1280, "height": 450})
    assert reasons.evaluate("panel => (panel.scrollTop = 999, panel.scrollTop)") > 0
    names(page).nth(1).click()
    assert reasons.evaluate("panel => [panel.scrollTop, panel.scrollHeight > panel.clientHeight]") == [0, True]


def test_the_list_counts_sorts_and_steps(page):
    tag(page, LONG)
    rows, current = page.locator("#name-list button"), page.locator(".text [aria-current]")
    expect(rows.first.locator("span")).to_have_text(["Lund", "2", re.compile("%")])
    place = rows.first.bounding_box()
    for step in ("1 of 2", "2 of 2", "1 of 2"):
        rows.first.click()
        expect(page.locator("#place")).to_have_text(step)
        assert can_be_seen(current) and rows.first.bounding_box() == place
    expect(page.locator("#reasons")).to_contain_text("in both mentions")
    page.get_by_label("Order of the names").select_option("doubt")
    supports = [int(each[:-1]) for each in rows.locator(".support").all_text_contents()]
    assert supports == sorted(supports) and supports[0] < supports[-1]
    page.get_by_label("Find a name").fill("qvar")
    expect(rows.locator("mark")).to_have_text(["Qvarzo AB"])


def test_by_keyboard_alone(page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    expect(page.get_by_label("Text to tag")).to_be_focused()
    tag(page, TEXT)
    # Past eight controls to the list, which is one stop.
    press(*["Tab"] * 9, "End", "Enter")
    expect(page.locator("#chosen")).to_have_text("Skatteverket")
    # The legend's second type is switched off, and the text is one stop too.
    press("Tab", "Tab", "Space", "Tab", "Tab", "ArrowLeft")
    expect(page.locator("#chosen")).to_have_text("Ylva Vrenkhed")
    press("Tab", "Enter")
    expect(page.locator("#hint")).to_be_visible()
    expect(names(page).first).to_be_focused()


def test_files_the_box_and_old_results(page):
    old, alert = page.locator("#old"), page.get_by_role("alert")
    tag(page, "Hon bor i Umeå.")
    drop(page, "två.jsonl", '{"id": "<i>", "text": "Hon bor i Lund."}\n{"id": "b", "text": "Han bor i Kiruna."}')
    expect(page.get_by_role("status")).to_have_text("2 tags in två.jsonl · 2 documents · Swedish")
    expect(page.locator("#documents h2")).to_have_text(["<i>", "b"])
    expect(old).to_be_empty()

    for name, content, told in (("bad.jsonl", "{", "bad.jsonl:1"), ("big.txt", "a" * 1_000_001, "the limit is 1 MB")):
        drop(page, name, content)
        expect(alert).to_contain_text(told)
        expect(old).to_have_text("This is still the earlier result, for två.jsonl.")
        expect(names(page)).to_have_text(["Lund", "Kiruna"])

    page.get_by_role("button", name="Tag", exact=True).click()
    expect(names(page)).to_have_text(["Umeå"])
    expect(old).to_be_empty()
    page.locator("#text").fill("Hon bor i Hjo.")
    expect(old).to_contain_text("an earlier text")

    drop(page, "a.csv", "fråga,svar\nBor du i Hjo,Jag bor i Lund\n")
    expect(alert).to_contain_text("for Text column, type one of 'fråga', 'svar'")
    page.get_by_label("Text column").fill("svar")
    page.keyboard.press("Enter")
    expect(names(page)).to_have_text(["Lund"])
    page.get_by_label("Language").select_option("sv")
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")

    page.reload()
    expect(names(page)).to_have_text(["Lund"])
    expect(page.locator("#text")).to_have_value("Hon bor i Hjo.")
    expect(page.get_by_label("Language")).to_have_value("sv")


def test_a_download_is_of_what_is_shown(page, tmp_path, downloads):
    file = tmp_path / unicodedata.normalize("NFD", "Brev från Åmål.txt")
    file.write_text("Hon bor i Lund.", "utf-8")
    page.locator("#file").set_input_files(file)
    expect(names(page)).to_have_text(["Lund"])
    file.unlink()
    page.locator("#text").fill("Han bor i Kiruna.")
    name, content = download(page, "JSON Lines, for programs", downloads)
    assert name == "Brev från Åmål-tagged.jsonl"
    assert [entity["text"] for entity in json.loads(content)["entities"]] == ["Lund"]
    assert not any("ALTO" in title for title in page.locator("#to option").all_text_contents())


def test_on_a_phone(page):
    page.set_viewport_size(PHONE)
    tag(page, LONG)
    assert can_be_seen(names(page).first) and fits_in_width(page)
    expect(page.locator("#why")).to_be_hidden()
    names(page).first.click()
    page.get_by_label("Next mention").click()
    assert can_be_seen(names(page).last) and can_be_seen(page.locator(".sentence"))
    page.get_by_label("Close").click()
    expect(page.locator("#why")).to_be_hidden()
    page.locator("#names summary").click()
    page.locator("#name-list button", has_text="Qvarzo").click()
    assert can_be_seen(page.locator(".text [aria-current]"))


def test_tags_have_contrast(page):
    tag(page, TEXT + " Hon kom i går med 5 kronor.")
    marks = page.locator(".text mark, #finds mark")
    assert least_contrast(marks) >= 4.5
    if not is_firefox(page):
        page.emulate_media(color_scheme="dark")
        assert least_contrast(marks) >= 4.5
        page.emulate_media(color_scheme="light")
    else:
        assert page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")


def test_a_long_paste_is_marked_only_near_the_screen(page):
    text = f"😀 Hon bor i Lund. {FILLER * 4}" * 700 + "Juristen Ylva Vrenkhed kom."
    script = """(box, text) => {
      const event = new Event("paste", { cancelable: true });
      box.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
    }"""
    page.locator("#text").evaluate(script, text)
    expect(page.get_by_role("status")).to_contain_text("701 tags in the pasted text")
    expect(page.locator("#text")).to_have_value("")
    assert names(page).count() < 150
    page.locator("#name-list button", has_text="Ylva").click()
    assert can_be_seen(page.locator(".text [aria-current]", has_text="Ylva Vrenkhed"))
    assert page.locator("#documents").text_content() == text


def test_trouble_with_the_server_is_told_plainly(page):
    alert = page.get_by_role("alert")
    tag(page, "Hon bor i Lund.")
    for answer, told in (
        (lambda route: route.abort(), "The server does not answer"),
        (lambda route: route.fulfill(status=502, content_type="text/html", body="<h1>Oh</h1>"), "error 502"),
        (lambda route: route.fulfill(content_type="text/html", body="<h1>Log in</h1>"), "a page of its own"),
    ):
        page.route(RESULT, answer, times=1)
        tag(page, "Hon bor i Umeå.")
        expect(alert).to_contain_text(told)
    expect(names(page)).to_have_text(["Lund"])

    # Nothing answers this one, and the page's wait is cut short.
    page.route(RESULT, lambda route: None, times=1)
    page.evaluate("() => { const wait = setTimeout; window.setTimeout = (action) => wait(action) }")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#waiting")).to_contain_text("No answer yet")
    page.get_by_role("button", name="Cancel").click()
    expect(alert).to_have_text("Cancelled.")
    page.keyboard.press("Enter")
    expect(names(page)).to_have_text(["Umeå"])
    expect(alert).to_be_empty()
