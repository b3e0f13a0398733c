"""The XML that Sparv exports, and so SUCX 3.0: tokens, inside `<ne>` (automatic) and `<name>` (manual)."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import IO

from lxml import etree

from nomen.document import Document, Entity
from nomen.errors import NomenError
from nomen.files import Input
from nomen.formats import safe_xml
from nomen.formats.iob import chunks
from nomen.formats.safe_xml import Element
from nomen.formats.token_table import Layout, Sentence, TokenTable, assemble
from nomen.labels import meaning_of
from nomen.tags import ROLES, SUBTYPES

TOKENS = ("token", "w")
LAYERS = ("name", "ne")
OVERLAP = "_overlap"
_COLUMNS = ("token", *LAYERS, "pos")
_TOKEN = re.compile(r"<(?:token|w)[\s>]")
# A file with no <name> in so many tokens is taken to have none.
_HEAD_TOKENS = 20_000


@dataclass
class SparvText(TokenTable):
    """Keeps the element, and the root's attributes, so that the other annotations can be written back."""

    xml: bytes
    corpus: dict[str, str]
    entities: list[Entity]


@dataclass
class _Text:
    id: str
    sentences: list[Sentence]
    # For each token that opens a <ne>, that element's attributes.
    attributes: list[dict[int, dict[str, str]]]
    xml: bytes
    corpus: dict[str, str]


def recognises(head: str) -> bool:
    root = safe_xml.root_name(head)
    is_empty_corpus = root == "corpus" and "</corpus>" in head and not re.sub(r"<[^>]*>", "", head).strip()
    return is_empty_corpus or bool(root and _TOKEN.search(head.partition("<sentence")[2]))


def read(source: Input) -> Iterator[Document]:
    """Where the file has manual names those are the entities. Both layers are there as columns."""
    texts, head, tokens, layer = _texts(source), [], 0, "ne"
    for text in texts:
        head.append(text)
        tokens += sum(len(sentence.tokens) for sentence in text.sentences)
        if any(row[1] != "O" for sentence in text.sentences for row in sentence.rows):
            layer = "name"
        if layer == "name" or tokens > _HEAD_TOKENS:
            break
    for text in chain(head, texts):
        yield _document(text, Layout("sparv", _COLUMNS, _COLUMNS.index(layer)))


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    from nomen.formats import sparv_output

    sparv_output.write(documents, out)


def _texts(source: Input) -> Iterator[_Text]:
    """Each outermost <text>, and each sentence that stands outside any."""
    number = 0
    for _, element in safe_xml.iterparse(source):
        if element.tag not in ("text", "sentence") or next(element.iterancestors("text"), None) is not None:
            continue
        number += 1
        root = element.getroottree().getroot()
        text = _Text(
            _id(element) or f"{source.plain_name}:{number}",
            [],
            [],
            etree.tostring(element, encoding="utf-8", with_tail=False),
            _attributes(root) if root.tag == "corpus" else {},
        )
        _fill(text, element, source.name)
        yield text
        safe_xml.release(element)
    if not number and (len(element) or (element.text or "").strip()):
        raise NomenError("no <text> or <sentence>, so this is not XML from Sparv", source.name)


def _fill(text: _Text, unit: Element, file: str) -> None:
    tokens = list(unit.iter(*TOKENS))
    if not tokens and "".join(map(str, unit.itertext())).strip():
        raise NomenError(f"<{unit.tag}> has text but no <token> or <w>", file, safe_xml.line_of(unit))
    has_tails = any(token.get("_tail") is not None for token in tokens)
    sentence_of = {token: sentence for sentence in unit.iter("sentence") for token in sentence.iter(*TOKENS)}
    names, automatic = (_tags(unit, layer, file) for layer in LAYERS)
    for index, token in enumerate(tokens):
        word = (token.text if len(token) == 0 else "".join(map(str, token.itertext()))) or token.get("word") or ""
        if not word.strip():
            raise NomenError(f"an empty <{token.tag}>", file, safe_xml.line_of(token))
        parent = sentence_of.get(token)
        if index == 0 or parent is not sentence_of.get(tokens[index - 1]):
            rows: list[tuple[str, ...]] = []
            gaps: list[str] = []
            sentence = Sentence([], [], rows, gaps, id="" if parent is None else _id(parent))
            sentence.before = _unescaped(token.get("_head", ""))
            text.sentences.append(sentence)
            text.attributes.append({})
        tag, element = automatic.get(token, ("O", None))
        if element is not None:
            text.attributes[-1][len(rows)] = _attributes(element)
        sentence.tokens.append(word.strip())
        rows.append((word.strip(), names.get(token, "O")[0], tag, token.get("pos", "")))
        gaps.append(_unescaped(token.get("_tail", "")) if has_tails else " ")
        sentence.after = gaps[-1] if has_tails else ""


def _tags(unit: Element, layer: str, file: str) -> dict[Element, tuple[str, Element | None]]:
    """Each token's tag in a layer, with the element for the first token. The outermost element counts."""
    tags: dict[Element, tuple[str, Element | None]] = {}
    overlaps = set()
    for element in unit.iter(layer):
        label = element.get("label") or element.get("type")
        if not label:
            raise NomenError(f"<{layer}> has no type", file, safe_xml.line_of(element))
        # Sparv cuts an element in pieces where it crosses another one's edge.
        overlap = element.get(OVERLAP) or element.get("sparv.overlap")
        for index, token in enumerate(element.iter(*TOKENS)):
            opens = index == 0 and overlap not in overlaps
            tags.setdefault(token, (f"B-{label}", element) if opens else (f"I-{label}", None))
        if overlap:
            overlaps.add(overlap)
    return tags


def _document(text: _Text, layout: Layout) -> Document:
    for sentence in text.sentences:
        sentence.tags = [row[layout.tag_column or 0] for row in sentence.rows]
    document = assemble(text.sentences, layout, text.id)
    document.id = text.id
    if layout.tag_column == _COLUMNS.index("ne"):
        found = (
            attributes.get(first, {})
            for sentence, attributes in zip(text.sentences, text.attributes, strict=True)
            for first, _, _ in chunks(sentence.tags)
        )
        document.entities = list(map(_automatic, document.entities, found))
    kept = [replace(entity) for entity in document.entities]
    document.original = SparvText(layout, text.sentences, text.xml, text.corpus, kept)
    return document


def _automatic(entity: Entity, attributes: dict[str, str]) -> Entity:
    """A tagger set it, so it gives way when the text is tagged again. Of "LOC/ORG", SweNER's first choice is taken."""
    type_ = meaning_of(attributes.get("type", "").partition("/")[0])[0] or entity.type
    subtype, role = attributes.get("subtype", "").partition("/")[0], attributes.get("role", "")
    return replace(
        entity,
        type=type_,
        subtype=subtype if subtype in SUBTYPES.get(type_, ()) else "",
        role=role if role in ROLES else "",
        label=attributes.get("label") or ("" if type_ else entity.label),
        method="grammar",
    )


def _id(element: Element) -> str:
    return element.get("id") or element.get("_id") or ""


def _attributes(element: Element) -> dict[str, str]:
    return {str(name): str(value) for name, value in element.items()}


def _unescaped(space: str) -> str:
    return space.replace("\\s", " ").replace("\\n", "\n").replace("\\t", "\t")
