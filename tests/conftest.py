import os
import shutil

import pytest
from hypothesis import settings

import nomen

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(request):
    """Keep the user's cache out of it, and keep compiled lists from one test run to the next."""
    os.environ.setdefault("NOMEN_CACHE", str(request.config.cache.mkdir("nomen")))


@pytest.fixture(scope="session")
def tagger():
    return nomen.load("sv")


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright to drive a browser")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("needs Chromium on PATH")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=path) as launched:
        yield launched
