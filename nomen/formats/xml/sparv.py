"""The XML that Sparv exports, and so SUCX 3.0: tokens, inside `<ne>` (automatic) and `<name>` (manual)."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count, pairwise
from operator import attrgetter, itemgetter

from lxml import etree

from nomen.core.document import Document, Entity
from nomen.core.labels import meaning_of
from nomen.core.tags import BUILT_IN, ROLES, TagSet
from nomen.errors import NomenError
from nomen.formats import declarations
from nomen.formats.columns.token_table import Layout, Sentence, TokenTable, assemble
from nomen.formats.xml import safe_xml
from nomen.formats.xml.safe_xml import Element
from nomen.storage.files import Input

TOKENS = ("token", "w")
LAYERS = ("name", "ne")
OVERLAP = "_overlap"
_COLUMNS = ("token", *LAYERS, "pos")
_TOKEN = re.compile(r"<(?:token|w)[\s>]")
# A file with no <name> in so many tokens is taken to have none.
_HEAD_TOKENS = 20_000

_Attributes = dict[str, str]


@dataclass
class SparvText(TokenTable):
    """Keeps the element, and the root's attributes, so that the other annotations can be written back."""

    xml: bytes
    corpus: dict[str, str]
    fingerprint: list[object]
    declared: TagSet


@dataclass
class _Text:
    id: str
    sentences: list[Sentence]
    # For each token in a <ne>, that element's attributes.
    attributes: dict[int, _Attributes]
    xml: bytes
    corpus: dict[str, str]
    declared: TagSet


def recognises(head: str) -> bool:
    root = safe_xml.root_name(head)
    is_empty_corpus = root == "corpus" and "</corpus>" in head and not re.sub(r"<[^>]*>", "", head).strip()
    return is_empty_corpus or bool(root and _TOKEN.search(head.partition("<sentence")[2]))


def read(source: Input, tags: TagSet) -> Iterator[Document]:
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
        yield _document(text, Layout("sparv", _COLUMNS, _COLUMNS.index(layer), tags.including(text.declared.new)))


def _texts(source: Input) -> Iterator[_Text]:
    """Each outermost <text>, and each sentence that stands outside any."""
    number, is_recognised = 0, recognises(source.head())
    for _, element in safe_xml.iterparse(source, tags=("text", "sentence")):
        if next(element.iterancestors("text"), None) is not None:
            continue
        number += 1
        root = element.getroottree().getroot()
        text = _Text(
            _id(element) or f"{source.plain_name}:{number}",
            [],
            {},
            etree.tostring(element, encoding="utf-8", with_tail=False),
            _attributes(root) if root.tag == "corpus" else {},
            declarations.with_declared(
                BUILT_IN, element.get(declarations.FIELD, ""), source.name, safe_xml.line_of(element)
            ),
        )
        _fill(text, element, source.name)
        yield text
        safe_xml.release(element)
    if not number and not is_recognised:
        raise NomenError("no <text> or <sentence>, so this is not XML from Sparv", source.name)


def _fill(text: _Text, unit: Element, file: str) -> None:
    tokens = list(unit.iter(*TOKENS))
    if not tokens and "".join(map(str, unit.itertext())).strip():
        raise NomenError(f"<{unit.tag}> has text but no <token> or <w>", file, safe_xml.line_of(unit))
    words = [(token.text or "").strip() for token in tokens]
    if not all(words) or any(map(len, tokens)):
        words = [_word(token, file) for token in tokens]
    tails = [token.get("_tail") for token in tokens]
    has_tails = tails.count(None) < len(tails)
    gaps = list(map(_unescaped, tails)) if has_tails else [" "] * len(tails)
    places = dict(zip(tokens, count(), strict=False))
    (names, _), (automatic, attributes) = (_tags(unit, layer, places, file) for layer in LAYERS)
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
    text.attributes = attributes


def _word(token: Element, file: str) -> str:
    if word := "".join(map(str, token.itertext())).strip() or token.get("word", "").strip():
        return word
    raise NomenError(f"an empty <{token.tag}>", file, safe_xml.line_of(token))


def _tags(unit: Element, layer: str, places: dict[Element, int], file: str) -> tuple[list[str], dict[int, _Attributes]]:
    """Each token's tag in a layer, and the attributes of each token's element. The outermost element counts."""
    tags, overlaps = ["O"] * len(places), set()
    attributes: dict[int, _Attributes] = {}
    for element in unit.iter(layer):
        found = _attributes(element)
        if not (label := found.get("label") or found.get("type")):
            raise NomenError(f"<{layer}> has no type", file, safe_xml.line_of(element))
        inside = [places[token] for token in element.iter(*TOKENS)]
        if inside and tags[inside[0]] == "O":
            tags[inside[0] : inside[-1] + 1] = [f"I-{label}"] * len(inside)
            # Sparv cuts an element in parts where it crosses another one's edge.
            overlap = found.get(OVERLAP) or found.get("sparv.overlap")
            if not overlap or overlap not in overlaps:
                tags[inside[0]] = f"B-{label}"
            attributes |= dict.fromkeys(inside, found)
            overlaps.add(overlap)
    return tags, attributes


def _document(text: _Text, layout: Layout) -> Document:
    for sentence in text.sentences:
        sentence.tags = list(map(itemgetter(layout.tag_column or 0), sentence.rows))
    document = assemble(text.sentences, layout, text.id)
    document.id = text.id
    if layout.tag_column == _COLUMNS.index("ne"):
        tokens = list(chain.from_iterable(document.sentences or ()))
        for entity in document.entities:
            _mark_automatic(entity, text.attributes[bisect_left(tokens, (entity.start,))], layout.tags)
    document.original = SparvText(layout, text.sentences, text.xml, text.corpus, fingerprint(document), text.declared)
    return document


def fingerprint(document: Document) -> list[object]:
    """Tells whether the entities are still those that were read."""
    return list(map(attrgetter("start", "end", "type", "subtype", "role", "label", "method"), document.entities))


def _mark_automatic(entity: Entity, attributes: _Attributes, tags: TagSet) -> None:
    """Of a type such as "LOC/ORG", SweNER's first choice is taken."""
    type_ = meaning_of(attributes.get("type", "").partition("/")[0], tags)[0] or entity.type
    subtype, role = attributes.get("subtype", "").partition("/")[0], attributes.get("role", "")
    entity.type, entity.method = type_, "grammar"
    entity.subtype = subtype if subtype in tags.subtypes.get(type_, ()) else ""
    entity.role = role if role in ROLES else ""
    entity.label = attributes.get("label") or ("" if type_ else entity.label)


def _id(element: Element) -> str:
    return element.get("id") or element.get("_id") or ""


def _attributes(element: Element) -> dict[str, str]:
    return {str(name): str(value) for name, value in element.items()}


@lru_cache(maxsize=256)
def _unescaped(space: str | None) -> str:
    return (space or "").replace("\\s", " ").replace("\\n", "\n").replace("\\t", "\t")
