"""What the tests of large runs share."""

import json
import signal
import subprocess
import sys
import time
from functools import partial

SENTENCES = ["Juristen Ylva Vrenkhed bor i Lund.", "Vrenkhed fick 5 kronor.", "Hunden Matti skäller.", "Matti kom."]


def json_lines(count, first=0):
    """Padded to 20 kB a line, so that a few quick documents make many batches."""
    records = ({"text": f"{SENTENCES[n % 4]} Nr {n}.", "padding": "x" * 20_000} for n in range(first, first + count))
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def make(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def contents(folder):
    """Every file but the ledger, hidden ones too."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".nomen-ledger"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def started(*arguments, **options):
    """`nomen tag`, running as a terminal's job does, in a process group of its own."""
    command = [sys.executable, "-m", "nomen", "tag", *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # Tests that a script runs in the background ignore Ctrl-C, and would pass that on.
    heed_interrupt = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(command, **pipes | options, start_new_session=True, preexec_fn=heed_interrupt)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
