"""Writes Sparv's XML. A text that came from it keeps its other elements and attributes."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import IO

from lxml import etree

from nomen.core.document import Document, Entity
from nomen.core.tags import element_of
from nomen.formats.columns.token_output import Line, as_read, gaps_after, lines_of, put
from nomen.formats.declarations import FIELD
from nomen.formats.xml.safe_xml import NOT_IN_XML, Element
from nomen.formats.xml.sparv import OVERLAP, TOKENS, SparvText, fingerprint

_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;", "\n": "&#10;", "\t": "&#9;"}
_AS_XML = str.maketrans(_ESCAPES)
_AS_SPACE = str.maketrans(dict.fromkeys(" \v\f\x1c\x1d\x1e\x1f", "\\s") | {"\n": "\\n", "\t": "\\t"})


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    is_open = False
    for document in documents:
        source = document.original if isinstance(document.original, SparvText) else None
        lines = lines_of(document)
        if not is_open:
            put(_opening(source.corpus if source else {}), out)
            is_open = True
        if source is None or as_read(document, lines) is None:
            put("".join(_text(document, lines)), out)
        else:
            is_same = fingerprint(document) == source.fingerprint
            is_whole = is_same and document.tag_set == source.declared
            out.write((source.xml if is_whole else _changed(source, document, None if is_same else lines)) + b"\n")
    put(("" if is_open else _opening({})) + "</corpus>\n", out)


def _opening(attributes: dict[str, str]) -> str:
    plain = {name: value for name, value in attributes.items() if "{" not in name}
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_start_tag("corpus", plain)}\n'


def _text(document: Document, lines: list[Line]) -> Iterator[str]:
    yield _start_tag("text", {"id": document.id} | _declaration(document)) + "\n"
    for line, gaps in zip(lines, gaps_after(document.text, lines), strict=True):
        words = line.tokens if _is_plain("".join(line.tokens)) else list(map(_escaped, line.tokens))
        parts = ["", "", "</token>\n"] * len(words)
        parts[0::3], parts[1::3] = map(_token_tag, gaps), words
        if line is lines[0] and (head := document.text[: line.spans[0][0]]):
            parts[0] = f'<token _head="{_escaped(head.translate(_AS_SPACE))}"' + parts[0].removeprefix("<token")
        for first, after, entity in line.names:
            layer, attributes = _element(entity)
            parts[3 * first] = f"{_start_tag(layer, attributes)}\n{parts[3 * first]}"
            parts[3 * after - 1] += f"</{layer}>\n"
        yield f"<sentence>\n{''.join(parts)}</sentence>\n"
    yield "</text>\n"


@lru_cache(maxsize=256)
def _token_tag(gap: str) -> str:
    return f'<token _tail="{_escaped(gap.translate(_AS_SPACE))}">'


def _declaration(document: Document) -> dict[str, str]:
    return {FIELD: " ".join(document.new_tags)} if document.new_tags else {}


def _changed(source: SparvText, document: Document, retagged: list[Line] | None) -> bytes:
    unit = etree.fromstring(source.xml, etree.XMLParser(huge_tree=True))
    for name, value in _declaration(document).items():
        unit.set(name, value)
    if retagged is not None:
        _retag(unit, retagged)
    return etree.tostring(unit, encoding="utf-8")


def _retag(unit: Element, lines: list[Line]) -> None:
    # The manual names stay as they are, unless manual names are what is written.
    layers = {"ne", *(_element(entity)[0] for line in lines for _, _, entity in line.names)}
    for old in unit.iter(*layers):
        # Their indentation would be left behind as empty lines.
        old.text = None if old.text and old.text.isspace() else old.text
        if len(old) and old[-1].tail and old[-1].tail.isspace() and old.tail:
            old[-1].tail = None
    etree.strip_tags(unit, *layers)
    tokens, done = list(unit.iter(*TOKENS)), 0
    for line in lines:
        for first, after, entity in line.names:
            layer, attributes = _element(entity)
            parts = [list(run) for _, run in groupby(tokens[done + first : done + after], Element.getparent)]
            for part in parts:
                _wrap(part, layer, attributes | ({OVERLAP: str(entity.start)} if len(parts) > 1 else {}))
        done += len(line.tokens)


def _wrap(tokens: list[Element], layer: str, attributes: dict[str, str]) -> None:
    inside = [tokens[0]]
    while inside[-1] is not tokens[-1]:
        inside.append(next(inside[-1].itersiblings()))
    wrapper = etree.Element(layer, {name: NOT_IN_XML.sub("\ufffd", value) for name, value in attributes.items()})
    tokens[0].addprevious(wrapper)
    wrapper.tail, tokens[-1].tail = tokens[-1].tail, None
    wrapper.extend(inside)


def _element(entity: Entity) -> tuple[str, dict[str, str]]:
    """A person's tag with a corpus's own label is a <name>, as in SUC."""
    if not entity.type or (entity.method == "manual" and entity.label not in ("", entity.type)):
        return "name", {"type": entity.label}
    attributes = {
        "ex": element_of(entity.type),
        "name": " ".join(entity.text.split()),
        "subtype": entity.subtype,
        "type": entity.type,
        "role": entity.role,
        "label": "" if entity.label == entity.type else entity.label,
    }
    return "ne", {name: value for name, value in attributes.items() if value}


def _start_tag(name: str, attributes: dict[str, str]) -> str:
    return f"<{name}" + "".join(f' {key}="{_escaped(value)}"' for key, value in attributes.items()) + ">"


def _is_plain(text: str) -> bool:
    return text.isprintable() and not ("&" in text or "<" in text or ">" in text or '"' in text)


def _escaped(text: str) -> str:
    return text if _is_plain(text) else NOT_IN_XML.sub("\ufffd", text).translate(_AS_XML)
