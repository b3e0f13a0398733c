"""The manual holds: its commands run and print what it shows, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from inception_support import as_xmi, zipped
from support import ROOT

from nomen.corpora import read_corpus

PAGES = sorted(
    {*ROOT.glob("*.md")}.union(
        *((ROOT / name).rglob("*.md") for name in ("bench", "docs", "gazetteers", "grammars", "nomen"))
    )
)
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.S | re.M)


class Reader:
    """Someone who types a page's commands into one shell."""

    def __init__(self, folder):
        shutil.copytree(ROOT / "docs/examples", folder / "docs/examples")
        self.folder = folder

    def follow(self, text, kinds=("sh", "console")):
        blocks = [(kind, block) for kind, block in BLOCK.findall(text) if kind in kinds]
        assert blocks
        for kind, block in blocks:
            if moved := re.fullmatch(r"cd (\S+)\n", block):
                self.folder /= moved[1]
            elif kind == "sh":
                self.type(block)
            else:
                for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
                    printed = self.type(command)
                    assert re.fullmatch(".*".join(map(re.escape, shown.strip().split("..."))), printed, re.S), printed

    def type(self, commands):
        environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        shell = ["bash", "-e", "-o", "pipefail", "-c", commands]
        result = subprocess.run(shell, cwd=self.folder, env=environment, capture_output=True, timeout=300, check=False)
        assert result.returncode == 0, result.stderr.decode()
        return result.stdout.decode("utf-8-sig").replace("\r\n", "\n").strip()

    def opens(self, name):
        return (self.folder / name).read_text("utf-8-sig")


def page(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["README.md", "docs/how-it-works.md"])
def test_the_examples_print_what_they_show(name, tmp_path):
    Reader(tmp_path).follow(page(name), ["console"])


def test_the_guide_from_an_archive_to_a_map(tmp_path):
    reader = Reader(tmp_path)
    reader.follow(page("docs/guide-archive.md"))
    assert "1898" in reader.opens("index.csv")
    for name in ("mentions.csv", "places.geojson", "overview.html"):
        assert "Göteborg" in reader.opens(name)


def test_the_guide_to_a_field_of_ones_own(tmp_path):
    reader = Reader(tmp_path)
    reader.follow(page("docs/guide-own-field.md"))
    assert re.search(r"^Räven\s.*B-party", reader.opens("ruling.conll"), re.M)


def corrected_in_inception(documents):
    """A project's export, in which one annotator and the curator have added the play that nomen missed."""
    files = {"exportedproject.json": "{}"}
    for document in documents:
        given = [(entity.start, entity.end, entity.tag) for entity in document.entities]
        added = [(*play.span(), "WRK/WAA") for play in re.finditer("Salt över isen", document.text)]
        assert not {span[:2] for span in added} & {span[:2] for span in given}
        work = {
            "annotation/{}/anna": given + added,
            "annotation/{}/bo": given,
            "curation/{}/CURATION_USER": given + added,
        }
        files |= {f"{path.format(document.id)}.xmi": as_xmi(document.text, spans) for path, spans in work.items()}
    return zipped(files)


def test_the_guide_to_the_annotators_loop(tmp_path):
    reader = Reader(tmp_path)
    before, after = page("docs/guide-annotation.md").split("## 2. Correct them")
    reader.follow(before)
    assert "PRS/HUM" in reader.opens("for-inception/tagset.json")
    tagged = read_corpus(reader.folder / "for-inception", unchecked=True)
    (reader.folder / "project.zip").write_bytes(corrected_in_inception(tagged))
    reader.follow(after)
    assert "Salt över isen" in reader.opens("errors.html")
    assert "Salt över isen" in {
        name.text for each in read_corpus(reader.folder / "gold.jsonl") for name in each.entities
    }
    assert len(list((reader.folder / "second-round").glob("*.xmi"))) == 2


def prose(path):
    return BLOCK.sub("", path.read_text("utf-8"))


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(path):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(path)):
        target = path.parent / name if name else path
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    assert [path.name for path in (ROOT / "docs").glob("*.md") if f"(docs/{path.name})" not in page("README.md")] == []
