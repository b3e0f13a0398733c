"""Annotators' tools, as far as their files show. Each changes a file's spans to those that `change` gives.

`change(text, spans)` takes and gives (start, end, tag) in code points. None of this uses nomen's own readers.
"""

import json
import re
from xml.sax.saxutils import escape

from lxml import etree

NAMES = "de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity"


def xml_editor(path, change):
    """A tag that is retyped or resized keeps its METHOD. The editor saves with its own quotes and order."""
    root = etree.parse(path).getroot()
    for document in root:
        text, place, old = "".join(document.itertext()), len(document.text or ""), {}
        for name in document:
            old[place, place + len(name.text), f"{name.get('TYPE')}/{name.get('SBT')}"] = name
            place += len(name.text + (name.tail or ""))
        content, done = "", 0
        for start, end, tag in change(text, list(old)):
            was = next((dict(name.attrib) for span, name in old.items() if span[0] == start), {})
            values = was | dict(zip(("TYPE", "SBT"), tag.split("/"), strict=True))
            element = {"TME": "TIMEX", "MSR": "NUMEX"}.get(values["TYPE"], "ENAMEX")
            attributes = "".join(f"\n  {key} = '{value}'" for key, value in sorted(values.items()))
            content += f"{escape(text[done:start])}<{element}{attributes}>{escape(text[start:end])}</{element}>"
            done = end
        new = etree.fromstring(f"<document>{content}{escape(text[done:])}</document>".replace("\r", "&#13;"))
        document.text, document[:] = new.text, list(new)
    path.write_bytes(etree.tostring(root, encoding="utf-16"))


def json_script(path, change):
    def edit(record):
        old = {(e["start"], e["end"], f"{e['type']}/{e['subtype']}"): e for e in record["entities"]}
        record["entities"] = [
            next((entity for span, entity in old.items() if span[0] == start), {})
            | {"start": start, "end": end, "text": record["text"][start:end], "type": tag[:3], "subtype": tag[4:]}
            for start, end, tag in change(record["text"], list(old))
        ]
        return dict(sorted(record.items()))

    _edit_lines(path, edit)


def brat(folder, change):
    for file in sorted(folder.glob("*.ann")):
        text = file.with_suffix(".txt").read_bytes().decode()
        lines = re.findall(r"T\d+\t(\S+) (\d+)[\d ;]*? (\d+)\t", file.read_text("utf-8"))
        spans = change(text, [(int(start), int(end), tag.replace("-", "/")[:7]) for tag, start, end in lines])
        rows = [f"T{n}\t{tag.replace('/', '-')} {a} {b}\t{text[a:b]}\n" for n, (a, b, tag) in enumerate(spans, 1)]
        file.write_text("".join(reversed(rows)), "utf-8")


def inception(folder, change):
    import cassis

    types = cassis.load_typesystem((folder / "TypeSystem.xml").read_text("utf-8"))
    for file in sorted(folder.glob("*.xmi")):
        cas = cassis.load_cas_from_xmi(file, types)
        old = list(cas.select(NAMES))
        for name in old:
            cas.remove(name)
        for start, end, tag in change(cas.sofa_string, [(name.begin, name.end, name.value[:7]) for name in old]):
            cas.add(types.get_type(NAMES)(begin=start, end=end, value=tag))
        cas.to_xmi(file)


def label_studio(path, change):
    tasks = json.loads(path.read_bytes())
    for number, task in enumerate(tasks, 1):
        results = corrected_results(task, change)
        task |= {"id": number, "annotations": [{"completed_by": 1, "was_cancelled": False, "result": results}]}
        task["predictions"] = [number]
    path.write_text(json.dumps(tasks))


def corrected_results(task, change):
    """An annotation starts as a copy of the prediction, so a region that stays keeps nomen's score and remark."""
    text, results = task["data"]["text"], task["predictions"][0]["result"]
    old = {(r["value"]["start"], r["value"]["end"], r["value"]["labels"][0][:7]): r for r in results}
    return [
        old.get((start, end, tag), {"id": f"n{start}", "from_name": "label", "to_name": "text", "type": "labels"})
        | {"value": {"start": start, "end": end, "text": text[start:end], "labels": [tag]}}
        for start, end, tag in change(text, list(old))
    ]


def doccano(path, change):
    """Its page counts in UTF-16, and its export numbers the spans anew."""

    def edit(record):
        text = record["text"]
        units = [len(text[:end].encode("utf-16-le")) // 2 for end in range(len(text) + 1)]
        old = record.get("label") or [
            (e["start_offset"], e["end_offset"], e["label"]) for e in record.get("entities", ())
        ]
        spans = change(text, [(units.index(start), units.index(end), tag[:7]) for start, end, tag in old])
        new = [[units[start], units[end], tag] for start, end, tag in spans]
        if "relations" in record:
            keys = ("start_offset", "end_offset", "label")
            record["entities"] = [{"id": 900 + n, **dict(zip(keys, span, strict=True))} for n, span in enumerate(new)]
        else:
            record["label"] = new
        return record | {"Comments": []}

    _edit_lines(path, edit)


def prodigy(path, change):
    """It hands on the keys of a task and of the spans that stay."""

    def edit(task):
        tokens = task["tokens"]
        assert "".join(token["text"] + " " * token["ws"] for token in tokens) == task["text"]
        old = {(span["start"], span["end"], span["label"][:7]): span for span in task["spans"]}
        for span in old.values():
            assert (tokens[span["token_start"]]["start"], tokens[span["token_end"]]["end"]) == (
                span["start"],
                span["end"],
            )
        spans = [
            old.get((start, end, tag), {}) | {"start": start, "end": end, "label": tag}
            for start, end, tag in change(task["text"], list(old))
        ]
        return task | {"spans": spans, "_input_hash": 1, "_task_hash": 2, "_view_id": "ner_manual", "answer": "accept"}

    _edit_lines(path, edit)


def _edit_lines(path, edit):
    path.write_text("".join(json.dumps(edit(json.loads(line))) + "\n" for line in path.read_bytes().splitlines()))
