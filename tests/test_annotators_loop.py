"""Whatever a person does to the tags in their own tool, tag, convert and eval keep exactly that."""

import json
import re
from random import Random

import editors
import pytest
from support import in_process

from nomen.core.tags import TAGS

SENTENCES = [
    "Juristen Ylva Vrenkhed körde sin Volvo till Göteborg.",
    "😀 Åsa Öberg bor i Växjö sedan den 3 maj 1998.",
    "A\u030asa fick 500 kronor av Ericsson & <hennes> bank.",
    "Det regnade hela dagen.",
    "Sverige slog Norge.",
]
TOOLS = {
    "xml": ("a.xml", editors.xml_editor),
    "jsonl": ("a.jsonl", editors.json_script),
    "brat": ("a", editors.brat),
    "xmi": ("a", editors.inception),
    "label-studio": ("a.json", editors.label_studio),
    "doccano": ("a.jsonl", editors.doccano),
    "doccano-relations": ("a.jsonl", editors.doccano),
    "prodigy": ("a.jsonl", editors.prodigy),
}


class Annotator:
    """Adds, deletes, retypes and resizes at random. It leaves some documents alone, and strips others bare."""

    def __init__(self, random):
        self.random, self.meant, self.changed = random, {}, 0

    def __call__(self, text, given):
        random, spans = self.random, list(given)
        words = [word.span() for word in re.finditer(r"[\w\u030a]+", text)]
        for action in random.choices(["add", "delete", "retype", "resize", "strip"], k=random.randrange(4)):
            tag, chosen = random.choice(sorted(TAGS)), random.choice(spans) if spans else None
            if action == "strip":
                spans = []
            elif action == "add" or not chosen:
                spans = self._with((*random.choice(words), tag), spans)
            else:
                spans.remove(chosen)
                start, end, was = chosen
                ends = [b for _, b in words if start < b < end + 12 and b != end and "\n" not in text[start:b]]
                if action == "retype":
                    spans = self._with((start, end, tag), spans)
                elif action == "resize" and ends:
                    spans = self._with((start, random.choice(ends), was), spans)
        self.meant[text] = spans
        self.changed += spans != given
        return spans

    @staticmethod
    def _with(new, spans):
        return sorted([new, *(span for span in spans if span[1] <= new[0] or new[1] <= span[0])])


def tags_by_text(output):
    records = map(json.loads, output.splitlines())
    return {r["text"]: [(e["start"], e["end"], f"{e['type']}/{e['subtype']}") for e in r["entities"]] for r in records}


@pytest.mark.parametrize("tool", TOOLS)
def test_a_persons_tags_are_exactly_what_they_were(tmp_path, tool):
    if tool == "xmi":
        pytest.importorskip("cassis", reason="needs the extra `xmi`")
    random, (name, edit) = Random(tool), TOOLS[tool]
    texts = [random.choice([" ", "\r\n"]).join(random.sample(SENTENCES, 2)) + f" Nr {n}." for n in range(30)]
    source, file, again = tmp_path / "source.jsonl", tmp_path / name, tmp_path / f"again-{name}"
    source.write_text("".join(json.dumps({"id": f"d{n:02}", "text": text}) + "\n" for n, text in enumerate(texts)))
    in_process("tag", source, "--to", tool, "-o", file)
    edit(file, annotator := Annotator(random))
    assert len(annotator.meant) == 30 and 10 < annotator.changed < 30

    # By way of the tool's own format, and then of nomen's two, which must remember what is a person's.
    _, notes = in_process("tag", file, "--to", tool, "-o", again)
    kept = annotator.changed if tool in ("xml", "jsonl") else 30
    assert len(notes) == 1 and f"kept {kept} documents" in notes[0] and "--retag" in notes[0]
    in_process("convert", again, "-o", tmp_path / "b.xml")
    in_process("convert", tmp_path / "b.xml", "-o", tmp_path / "c.jsonl")
    for command, path in (("convert", file), ("tag", tmp_path / "c.jsonl")):
        assert tags_by_text(in_process(command, path, "--to", "jsonl")[0]) == annotator.meant

    entities = ({"text": text, "entities": annotator.meant[text]} for text in texts)
    (tmp_path / "meant.jsonl").write_text("".join(json.dumps(record) + "\n" for record in entities))
    for gold in (file, tmp_path / "b.xml"):
        report, _ = in_process("eval", gold, "--predicted", tmp_path / "meant.jsonl")
        assert "30 documents" in report and "Strict F1 100.0" in report
