"""What the tests share: running the command line, and the corpora beside the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"


def shared(name):
    """A file under ../shared. The test is skipped where it is absent."""
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"needs the corpus file ../shared/{name}, which is not part of the project")
    return path


def nomen(*arguments, stdin=b"", cwd=None, env=None):
    """Run the command line. Its output comes back as text, with line ends untouched."""
    command = [sys.executable, "-m", "nomen", *map(str, arguments)]
    data = stdin.encode() if isinstance(stdin, str) else stdin
    result = subprocess.run(command, input=data, capture_output=True, cwd=cwd, env=env, check=False, timeout=300)
    result.stdout, result.stderr = (stream.decode("utf-8", "replace") for stream in (result.stdout, result.stderr))
    return result


def assert_refused(result, *phrases):
    """Bad input gets a non-zero exit and one line, which holds the phrases."""
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    for phrase in phrases:
        assert phrase in result.stderr


def tags(document):
    return [(entity.text, f"{entity.type}/{entity.subtype}") for entity in document.entities]
