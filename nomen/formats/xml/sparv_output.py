"""Writes Sparv's XML. A text that came from it keeps its other elements and attributes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import IO

from lxml import etree

from nomen.core.document import Document, Entity
from nomen.core.tags import element_of
from nomen.formats.columns.token_output import Line, as_read, lines_of, with_gaps
from nomen.formats.declarations import FIELD
from nomen.formats.xml.safe_xml import NOT_IN_XML, Element
from nomen.formats.xml.sparv import OVERLAP, SparvText, fingerprint, holder_of_declaration, is_manual
from nomen.formats.xml.sparv_corpus import Text, write_texts
from nomen.formats.xml.sparv_frame import LAYERS, TOKENS

_OUTDATED = "nomen-outdated"
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;", "\n": "&#10;", "\t": "&#9;"}
_AS_XML = str.maketrans(_ESCAPES)
_AS_SPACE = str.maketrans(dict.fromkeys(" \v\f\x1c\x1d\x1e\x1f", "\\s") | {"\n": "\\n", "\t": "\\t"})


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    write_texts(map(_written, documents), out)


def _written(document: Document) -> Text:
    source = document.original if isinstance(document.original, SparvText) else None
    lines = lines_of(document)
    if source is None or (lines and as_read(document, lines) is None):
        return (part.encode("utf-8", "replace") for part in _text(document, lines)), source.frame if source else None
    is_same = fingerprint(document) == source.fingerprint
    is_whole = is_same and document.tag_set == source.declared
    return [source.xml if is_whole else _changed(source, document, None if is_same else lines)], source.frame


def _text(document: Document, lines: Sequence[Line]) -> Iterator[str]:
    yield _start_tag("text", {"id": document.id} | _declaration(document)) + "\n"
    for number, (line, gaps) in enumerate(with_gaps(document.text, lines)):
        words = line.tokens if _is_plain("".join(line.tokens)) else list(map(_escaped, line.tokens))
        parts = ["", "", "</token>\n"] * len(words)
        parts[0::3], parts[1::3] = map(_token_tag, gaps), words
        if not number and (head := document.text[: line.spans[0][0]]):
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


def _changed(source: SparvText, document: Document, retagged: Sequence[Line] | None) -> bytes:
    # The text may be a name or a token itself, and so needs a parent.
    parent = etree.fromstring(b"<x>" + source.xml + b"</x>", etree.XMLParser(huge_tree=True))
    for name, value in _declaration(document).items():
        holder_of_declaration(parent[0]).set(name, value)
    if retagged is not None:
        _retag(parent, retagged, document.entities)
    return etree.tostring(parent, encoding="utf-8")[len("<x>") : -len("</x>")]


def _retag(parent: Element, lines: Sequence[Line], entities: list[Entity]) -> None:
    # The manual names stay as they are, unless manual names are what is written.
    keeps_manual = all(entity.method != "manual" for entity in entities)
    for old in list(parent.iter(*LAYERS)):
        if not keeps_manual if is_manual(old) else old.tag == "ne":
            old.tag = _OUTDATED
            # Their indentation would be left behind as empty lines.
            old.text = None if old.text and old.text.isspace() else old.text
            if len(old) and old[-1].tail and old[-1].tail.isspace() and old.tail:
                old[-1].tail = None
    etree.strip_tags(parent, _OUTDATED)
    taken = {token for kept in parent.iter("ne") for token in kept.iter(*TOKENS)}
    tokens, done = list(parent.iter(*TOKENS)), 0
    for line in lines:
        for first, after, entity in line.names:
            if taken.isdisjoint(own := tokens[done + first : done + after]):
                layer, attributes = _element(entity)
                parts = [list(run) for _, run in groupby(own, Element.getparent)]
                for part in parts:
                    _wrap(part, layer, attributes | ({OVERLAP: str(done + first)} if len(parts) > 1 else {}))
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
        "method": "manual" * (entity.method == "manual"),
    }
    return "ne", {name: value for name, value in attributes.items() if value}


def _start_tag(name: str, attributes: dict[str, str]) -> str:
    return f"<{name}" + "".join(f' {key}="{_escaped(value)}"' for key, value in attributes.items()) + ">"


def _is_plain(text: str) -> bool:
    return text.isprintable() and not ("&" in text or "<" in text or ">" in text or '"' in text)


def _escaped(text: str) -> str:
    return text if _is_plain(text) else NOT_IN_XML.sub("\ufffd", text).translate(_AS_XML)
