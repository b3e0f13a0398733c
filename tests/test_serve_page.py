"""The page of `nomen serve`, in headless Chromium."""

import re
import subprocess
import sys

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright to drive a browser")
pytest.importorskip("nomen.serve.app", reason="needs the extra `serve`")
expect = playwright.expect

TEXT = "😀 <script>document.title='x'</script> Juristen Ylva Vrenkhed bor i Lund och arbetar på Skatteverket."


@pytest.fixture(scope="module")
def address(browser):
    command = [sys.executable, "-m", "nomen", "serve", "--port", "0", "--limit", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = server.stderr.readline()
            assert said.startswith("Serving http://127.0.0.1:"), said
            yield said.split()[1]
        finally:
            server.terminate()


@pytest.fixture
def page(browser, address):
    """Every test also shows that the page has no faults in its script, and asks nothing of other hosts."""
    expect.set_options(timeout=60_000)
    faults, requested = [], []
    with browser.new_page() as page:
        page.on("pageerror", lambda fault: faults.append(fault))
        page.on("request", lambda request: requested.append(request.url))
        page.goto(address)
        yield page
    assert not faults
    assert all(url.removeprefix("blob:").startswith(address) for url in requested)


def drop(page, name, content):
    script = "([name, content]) => { const d = new DataTransfer(); d.items.add(new File([content], name)); return d; }"
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(script, [name, content])})


def test_paste_click_and_download(page):
    page.get_by_label("Text to tag").fill(TEXT)
    page.get_by_role("button", name="Tag", exact=True).click()
    names = page.locator(".text mark")
    expect(names).to_have_text(["Ylva Vrenkhed", "Lund", "Skatteverket"])
    expect(page.locator(".text")).to_have_text(TEXT)
    assert page.title() == "nomen"
    assert len(set(names.evaluate_all("all => all.map(name => getComputedStyle(name).backgroundColor)"))) == 3

    names.first.click()
    expect(page.locator("#why")).to_contain_text(re.compile(r"PRS/HUM.*Decided by.*grammars/sv/[\w-]+\.rules:\d+"))

    page.get_by_label("Format to download").select_option("jsonl")
    with page.expect_download() as waiting:
        page.get_by_role("button", name="Download").click()
    assert waiting.value.suggested_filename == "text-tagged.jsonl"
    assert '"text": "Ylva Vrenkhed"' in waiting.value.path().read_text("utf-8")


def test_by_keyboard_alone(page):
    expect(page.get_by_label("Text to tag")).to_be_focused()
    page.keyboard.insert_text(TEXT)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("status")).to_have_text("3 tags")
    # Past three controls to the legend's second type, which is switched off, and past the other six to the text.
    for key in (*["Tab"] * 5, "Space", *["Tab"] * 7):
        page.keyboard.press(key)
    expect(page.locator("#why h2")).to_have_text("Ylva Vrenkhed")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#why h2")).to_have_text("Skatteverket")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Format to download")).to_be_focused()


def test_files(page):
    drop(page, "två.jsonl", '{"id": "<i>", "text": "Hon bor i Lund."}\n{"id": "b", "text": "Han bor i Kiruna."}')
    expect(page.get_by_role("status")).to_have_text("2 tags in två.jsonl")
    expect(page.locator("article h2")).to_have_text(["<i>", "b"])

    drop(page, "bad.jsonl", "{")
    expect(page.get_by_role("alert")).to_contain_text("bad.jsonl:1")
    expect(page.locator("#result")).to_be_hidden()

    page.locator("#file").set_input_files({"name": "big.txt", "mimeType": "text/plain", "buffer": b"a" * 1_000_001})
    expect(page.get_by_role("alert")).to_contain_text("the limit is 1 MB")


def test_a_table_with_two_texts_asks_for_its_column(page):
    drop(page, "a.csv", "fråga,svar\nBor du i Hjo,Jag bor i Lund\n")
    expect(page.get_by_role("alert")).to_contain_text("'fråga', 'svar'")
    page.get_by_label("Text column").fill("svar")
    page.keyboard.press("Enter")
    expect(page.locator(".text mark")).to_have_text(["Lund"])


def test_the_chosen_language_is_sent(page):
    code = page.locator("#lang option").first.get_attribute("value")
    page.get_by_label("Language").select_option(code)
    page.get_by_label("Text to tag").fill("Lund")
    # Answered here, since compiling another language would be slow.
    page.route("**/api/explain", lambda route: route.fulfill(status=400, json={"error": route.request.post_data}))
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text(f'"lang":"{code}"')
