import os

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
