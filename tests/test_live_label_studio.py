"""The annotators' loop against a real Label Studio, which this test starts on loopback and stops again."""

import json
import os
import secrets
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress

import pytest
from batch_support import make
from editors import corrected_results
from support import nomen

PROGRAM = os.environ.get("NOMEN_LABEL_STUDIO")
pytestmark = pytest.mark.skipif(
    not PROGRAM,
    reason="Label Studio is large, has pins of its own and takes minutes to start; install it in a virtual "
    "environment of its own, and set NOMEN_LABEL_STUDIO to its label-studio program",
)
NOTHING_LEAVES = {
    "COLLECT_ANALYTICS": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "LATEST_VERSION_CHECK": "false",
    "FEATURE_FLAGS_OFFLINE": "true",
}
TEXTS = {
    "retyped": "😀 Ylva Berg spelar i Göteborg.",
    "deleted": "Åsa Öberg bor i Malmö.",
    "skipped": "Pelle Holm bor i Umeå.",
    "untouched": "Eva Lind bor i Växjö.",
}


@pytest.fixture
def api(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token, opener = secrets.token_hex(20), urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def call(path, body=None):
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        with opener.open(
            urllib.request.Request(f"http://127.0.0.1:{port}/api/{path}", data, headers), timeout=120
        ) as answer:
            return json.load(answer)

    settings = {f"LABEL_STUDIO_{key}": value for key, value in NOTHING_LEAVES.items()}
    command = [PROGRAM, "start", "--no-browser", "--internal-host", "127.0.0.1", "--port", str(port)]
    command += ["--data-dir", tmp_path / "data", "--username", "eva@example.org", "--password", secrets.token_hex(8)]
    command += ["--user-token", token, "--enable-legacy-api-token"]
    with (tmp_path / "server.log").open("wb") as log:
        environment = settings | {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
        server = subprocess.Popen(
            command, stdout=log, stderr=log, stdin=subprocess.DEVNULL, cwd=tmp_path, env=environment
        )
    try:
        deadline = time.monotonic() + 900
        while True:
            assert server.poll() is None and time.monotonic() < deadline, (tmp_path / "server.log").read_text()
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(1)
        yield call
    finally:
        server.kill()
        server.wait()


def test_the_loop(api, tmp_path):
    def run(*arguments):
        result = nomen(*arguments, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return result

    make(tmp_path, {"texts.jsonl": "\n".join(json.dumps({"id": id_, "text": text}) for id_, text in TEXTS.items())})
    run("tag", "texts.jsonl", "--to", "label-studio", "-o", "tasks.json")
    project = api("projects/", {"title": "Names", "label_config": (tmp_path / "tasks.config.xml").read_text("utf-8")})[
        "id"
    ]
    imported = api(f"projects/{project}/import", json.loads((tmp_path / "tasks.json").read_bytes()))
    assert (imported["task_count"], imported["prediction_count"]) == (4, 4)

    export = f"projects/{project}/export?exportType=JSON&download_all_tasks=true"
    tasks = {task["data"]["id"]: api(f"tasks/{task['id']}/") for task in api(export)}
    changes = {
        "retyped": lambda _, spans: [spans[0], (*spans[1][:2], "ORG/ATH")],
        "deleted": lambda _, spans: spans[:1],
    }
    for id_, change in changes.items():
        api(f"tasks/{tasks[id_]['id']}/annotations/", {"result": corrected_results(tasks[id_], change)})
    api(f"tasks/{tasks['skipped']['id']}/annotations/", {"result": [], "was_cancelled": True})
    make(tmp_path, {"export.json": json.dumps(api(export))})

    scored = run("eval", "export.json")
    # Two of nomen's four names are among the annotator's three.
    assert "Strict F1 57.1" in scored.stdout and "left out 2 tasks" in scored.stderr
    again = run("tag", "export.json", "--to", "jsonl")
    found = {
        r["id"]: [(e["text"], e["subtype"]) for e in r["entities"]] for r in map(json.loads, again.stdout.splitlines())
    }
    assert found["retyped"] == [("Ylva Berg", "HUM"), ("Göteborg", "ATH")] and found["deleted"] == [
        ("Åsa Öberg", "HUM")
    ]
    assert len(found["skipped"]) == 2 and "kept 2 documents" in again.stderr

    # What has been through nomen again goes back in with the annotator's work.
    run("tag", "export.json", "-o", "again.json")
    config = (tmp_path / "again.config.xml").read_text("utf-8")
    second = api("projects/", {"title": "Again", "label_config": config})["id"]
    assert api(f"projects/{second}/import", json.loads((tmp_path / "again.json").read_bytes()))["annotation_count"] == 3

    trained = run("train", "export.json", "-o", "model", "--epochs", 1)
    assert "training on 2 " in trained.stderr and "left out 2 tasks" in trained.stderr
    assert "<ENAMEX" in run("tag", "texts.jsonl", "--model", "model").stdout
