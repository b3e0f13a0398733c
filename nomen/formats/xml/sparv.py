"""The XML that Sparv exports, and so SUCX 3.0: tokens, inside `<ne>` (automatic) and `<name>` (manual)."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, count, pairwise
from operator import attrgetter, itemgetter

from lxml import etree

from nomen.core.corrections import checksum_of, may_be_corrected
from nomen.core.document import Document, Entity
from nomen.core.labels import meaning_of
from nomen.core.tags import BUILT_IN, ROLES, TagSet
from nomen.errors import NomenError
from nomen.formats import declarations
from nomen.formats.columns.token_table import Layout, Sentence, TokenTable, assemble
from nomen.formats.xml import safe_xml
from nomen.formats.xml.safe_xml import Element
from nomen.formats.xml.sparv_frame import LAYERS, TOKENS, Frame, text_in, units
from nomen.notes import note
from nomen.storage.files import Input

OVERLAP = "_overlap"
_COLUMNS = ("token", *LAYERS, "pos")
_TOKEN = re.compile(r"<(?:token|w)[\s>]")
# A file with no <name> in so many tokens is taken to have none.
_HEAD_TOKENS = 20_000

_Attributes = dict[str, str]


@dataclass
class SparvText(TokenTable):
    """Keeps the element and what stands around it, so that the other annotations can be written back."""

    xml: bytes
    frame: Frame
    fingerprint: list[object]
    declared: TagSet


@dataclass
class _Text:
    id: str
    xml: bytes
    frame: Frame
    declared: TagSet
    sentences: list[Sentence] = field(default_factory=list)
    has_names: bool = False
    # By layer, for each token in a <ne>, that element's attributes.
    attributes: dict[str, dict[int, _Attributes]] = field(default_factory=dict)


def recognises(head: str) -> bool:
    root = safe_xml.root_name(head)
    is_empty_corpus = root == "corpus" and "</corpus>" in head and not re.sub(r"<[^>]*>", "", head).strip()
    return is_empty_corpus or bool(root and _TOKEN.search(head.partition("<sentence")[2]))


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    """Where the file has manual names those are the entities. Both layers are there as columns."""
    texts, head, tokens = _texts(source), [], 0
    for text in texts:
        head.append(text)
        tokens += sum(len(sentence.tokens) for sentence in text.sentences) + 1
        if text.has_names or tokens > _HEAD_TOKENS:
            break
    layer = "name" if any(text.has_names for text in head) else "ne"
    for number, text in enumerate(chain(head, texts)):
        if text.has_names and layer == "ne":
            layer = "name"
            note("read the automatic names of {count} text{s} before the first manual name", source.name, number)
        yield _document(text, Layout("sparv", _COLUMNS, _COLUMNS.index(layer), tags.including(text.declared.new)))


def _texts(source: Input) -> Iterator[_Text]:
    for number, (unit, frame) in enumerate(units(source), 1):
        written = holder_of_declaration(unit).get(declarations.FIELD, "")
        text = _Text(
            _id(next(unit.iter("text"), unit)) or _id(holder_of_declaration(unit)) or f"{source.plain_name}:{number}",
            etree.tostring(unit, encoding="utf-8", with_tail=False),
            frame,
            declarations.with_declared(BUILT_IN, written, source.name, safe_xml.line_of(unit)),
        )
        _fill(text, unit, source.name)
        yield text


def holder_of_declaration(unit: Element) -> Element:
    return next(unit.iter("text", "sentence"), unit)


def is_manual(element: Element) -> bool:
    """A <name> with no type is the source text's own element, and no tag."""
    return bool(_label(element)) and (element.tag == "name" or element.get("method") == "manual")


def _fill(text: _Text, unit: Element, file: str) -> None:
    tokens = list(unit.iter(*TOKENS))
    if not tokens and text_in(unit):
        raise NomenError(f"<{unit.tag}> has text but no <token> or <w>", file, safe_xml.line_of(unit))
    words = [(token.text or "").strip() for token in tokens]
    if not all(words) or any(map(len, tokens)):
        words = [_word(token, file) for token in tokens]
    tails = [token.get("_tail") for token in tokens]
    has_tails = tails.count(None) < len(tails)
    gaps = list(map(_unescaped, tails)) if has_tails else [" "] * len(tails)
    places = dict(zip(tokens, count(), strict=False))
    names, text.attributes["name"] = _tags(filter(is_manual, unit.iter(*LAYERS)), places)
    automatic, text.attributes["ne"] = _tags(filter(_label, unit.iter("ne")), places)
    text.has_names = any(map(is_manual, unit.iter("name")))
    rows = list(zip(words, names, automatic, [token.get("pos", "") for token in tokens], strict=True))
    # Tokens that stand between sentences make one of their own.
    ids = {0: ""}
    for element in unit.iter("sentence"):
        if inside := list(element.iter(*TOKENS)):
            ids[places[inside[0]]] = _id(element)
            ids.setdefault(places[inside[-1]] + 1, "")
    for first, after in pairwise(sorted({*ids, len(tokens)})):
        sentence = Sentence(words[first:after], [], rows[first:after], gaps[first:after], id=ids[first])
        sentence.before, sentence.after = _unescaped(tokens[first].get("_head")), gaps[after - 1] if has_tails else ""
        text.sentences.append(sentence)


def _word(token: Element, file: str) -> str:
    if word := text_in(token) or token.get("word", "").strip():
        return word
    raise NomenError(f"an empty <{token.tag}>", file, safe_xml.line_of(token))


def _tags(elements: Iterable[Element], places: dict[Element, int]) -> tuple[list[str], dict[int, _Attributes]]:
    """Each token's tag in a layer, and the attributes of each token's <ne>. The outermost element counts."""
    tags, overlaps = ["O"] * len(places), set()
    attributes: dict[int, _Attributes] = {}
    for element in elements:
        found, label = _attributes(element), _label(element)
        inside = [places[token] for token in element.iter(*TOKENS)]
        if inside and tags[inside[0]] == "O":
            tags[inside[0] : inside[-1] + 1] = [f"I-{label}"] * len(inside)
            # Sparv cuts an element in parts where it crosses another one's edge.
            overlap = found.get(OVERLAP) or found.get("sparv.overlap")
            if not overlap or overlap not in overlaps:
                tags[inside[0]] = f"B-{label}"
            attributes |= dict.fromkeys(inside if element.tag == "ne" else (), found)
            overlaps.add(overlap)
    return tags, attributes


def _document(text: _Text, layout: Layout) -> Document:
    for sentence in text.sentences:
        sentence.tags = list(map(itemgetter(layout.tag_column or 0), sentence.rows))
    document = assemble(text.sentences, layout, text.id)
    document.id = text.id
    if by_token := text.attributes[_COLUMNS[layout.tag_column or 0]]:
        tokens = list(chain.from_iterable(document.sentences or ()))
        for entity in document.entities:
            if attributes := by_token.get(bisect_left(tokens, (entity.start,))):
                _take_over(entity, attributes, layout.tags)
        # They are a pipeline's, and nobody has corrected them.
        document.checksum = checksum_of(document) if may_be_corrected(document) else ""
    document.original = SparvText(layout, text.sentences, text.xml, text.frame, fingerprint(document), text.declared)
    return document


def fingerprint(document: Document) -> list[object]:
    """Tells whether the entities are still those that were read."""
    return list(map(attrgetter("start", "end", "type", "subtype", "role", "label", "method"), document.entities))


def _take_over(entity: Entity, attributes: _Attributes, tags: TagSet) -> None:
    """Of a type such as "LOC/ORG", SweNER's first choice is taken."""
    type_ = meaning_of(attributes.get("type", "").partition("/")[0], tags)[0] or entity.type
    subtype, role = attributes.get("subtype", "").partition("/")[0], attributes.get("role", "")
    entity.type, entity.method = type_, "manual" if attributes.get("method") == "manual" else "grammar"
    entity.subtype = subtype if subtype in tags.subtypes.get(type_, ()) else ""
    entity.role = role if role in ROLES else ""
    entity.label = attributes.get("label") or ("" if type_ else entity.label)


def _label(element: Element) -> str:
    return element.get("label") or element.get("type") or ""


def _id(element: Element) -> str:
    return element.get("id") or element.get("_id") or ""


def _attributes(element: Element) -> dict[str, str]:
    return {str(name): str(value) for name, value in element.items()}


@lru_cache(maxsize=256)
def _unescaped(space: str | None) -> str:
    return (space or "").replace("\\s", " ").replace("\\n", "\n").replace("\\t", "\t")
