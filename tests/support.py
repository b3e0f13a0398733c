"""What the tests share: running the command line, and the corpora beside the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from nomen import notes
from nomen.cli import commands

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


def in_process(*arguments, stdin=b""):
    """The command line in this process, which is quicker. Gives its output and its notes, and raises a mistake."""
    with notes.collecting() as noted:
        options = {"catch_exceptions": False, "standalone_mode": False}
        result = CliRunner().invoke(commands, list(map(str, arguments)), stdin, **options)
    assert not result.return_value, result.stderr
    return result.stdout_bytes.decode(), list(notes.summary(noted))


def assert_refused(result, *phrases):
    """Bad input gets a non-zero exit and one line, which holds the phrases."""
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    for phrase in phrases:
        assert phrase in result.stderr


def tags(document):
    return [(entity.text, f"{entity.type}/{entity.subtype}") for entity in document.entities]
