import shutil

import pytest

PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr", "firefox")}
FIREFOX = {
    # Playwright then drives an ordinary Firefox, by WebDriver BiDi.
    "channel": "moz-firefox",
    "firefox_user_prefs": {
        # It cannot be switched while it runs, so it is dark throughout.
        "layout.css.prefers-color-scheme.content-override": 0,
        # The panel would take the keyboard.
        "browser.download.alwaysOpenPanel": False,
    },
}


@pytest.fixture(scope="package")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="package", params=PROGRAMS)
def tab(request, downloads):
    """One for all tests, since a new one is slow."""
    playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright to drive a browser")
    path = next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)
    if path is None:
        pytest.skip(f"needs {request.param} on PATH")
    options = {"executable_path": path, "downloads_path": downloads} | (FIREFOX if request.param == "firefox" else {})
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver, driver[request.param].launch(**options) as browser:
        yield browser.new_page()


@pytest.fixture
def watched(tab):
    """Every test also shows that the page has no faults in its script, and runs none of a user's."""
    faults = []

    def fault(what):
        faults.append(what)

    def dialog(opened):
        faults.append(opened.message)
        opened.dismiss()

    tab.on("pageerror", fault)
    tab.on("dialog", dialog)
    tab.set_viewport_size({"width": 1280, "height": 720})
    yield tab
    tab.remove_listener("pageerror", fault)
    tab.remove_listener("dialog", dialog)
    assert not faults
