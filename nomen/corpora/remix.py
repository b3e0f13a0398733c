"""Remixes of a corpus, after KBLab's for SUCX 3.0: simpler tags, other letter case, and a balanced split."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from random import Random

from nomen.core.document import Document, Entity, Span
from nomen.core.nesting import flat, nested
from nomen.core.tags import is_name_type
from nomen.corpora import with_entities_from
from nomen.errors import NomenError
from nomen.formats.columns.token_table import TokenTable
from nomen.storage.packed import packed

TAG_SETS = ("original", "simple", "mapped")
CASINGS = ("lower", "mixed", "both", "names-lower", "names-mixed", "names-both")
_AUTOMATIC_COLUMNS = ("ne", "swener_tags")


def sentences_of(documents: Iterable[Document]) -> Iterator[Document]:
    """A document for each sentence. A document that came without tokens stays whole."""
    for document in documents:
        table = document.original
        if not isinstance(table, TokenTable) or not document.sentences or len(document.sentences) == 1:
            yield document
            continue
        rows = (sentence for sentence in table.sentences if sentence.tokens)
        entities, done = document.entities, 0
        for number, (tokens, sentence) in enumerate(zip(document.sentences, rows, strict=True), 1):
            start, end, first = tokens[0][0], tokens[-1][1], done
            while done < len(entities) and entities[done].start < end:
                done += 1
            yield Document(
                document.text[start:end],
                sentence.id or f"{document.id}-{number}",
                document.lang,
                [entity.moved(-start) for entity in entities[first:done]],
                [[(a - start, b - start) for a, b in tokens]],
                original=TokenTable(table.layout, [replace(sentence, opens=None, lines=[], runs_on=False)]),
                new_tags=document.new_tags,
            )


def with_tags(documents: Iterable[Document], tag_set: str) -> Iterator[Document]:
    """`mapped` gives the manual names their types as labels. `simple` adds the automatic times and measures."""
    if tag_set == "original":
        yield from documents
        return
    read = kept = 0
    for document in documents:
        read += 1
        entities = document.entities if tag_set == "mapped" else _merged(document.entities, _automatic(document))
        if entities is not None and all(entity.type for entity in entities):
            kept += 1
            yield replace(document, entities=[replace(entity, label=entity.type) for entity in entities])
    if read and not kept:
        fault = "has a name of no known type" + (", or tags that disagree" if tag_set == "simple" else "")
        raise NomenError(f"nothing is left: each of the {read:,} sentences {fault}")


def recased(documents: Iterable[Document], casing: str, seed: int = 0) -> Iterator[Document]:
    """`mixed` lower-cases about half of the documents, and `both` gives each one twice."""
    random = Random(seed)
    for document in documents:
        if casing.endswith("mixed") and random.random() < 0.5:
            yield document
            continue
        if casing.endswith("both"):
            yield document
        names = [(entity.start, entity.end) for entity in document.entities] if casing.startswith("names") else None
        id_ = f"{document.id}_lower"
        fields = document.fields | ({"id": id_} if "id" in document.fields else {})
        yield replace(lower_cased(document, names), id=id_, fields=fields)


def lower_cased(document: Document, spans: list[Span] | None = None) -> Document:
    """The document in small letters, or only those spans. Offsets stay as they are."""
    fragments: list[str] = []
    done = 0
    for start, end in [(0, len(document.text))] if spans is None else spans:
        # The small form of a dotted capital I is two characters long.
        fragments += document.text[done:start], document.text[start:end].replace("İ", "i").lower()
        done = end
    text = "".join(fragments) + document.text[done:]
    entities = nested(replace(span, text=text[span.start : span.end]) for span in flat(document.entities))
    # What a file's writer would give back has the old letters. Its columns, such as parts of speech, still hold.
    table = document.original
    kept = None
    if isinstance(table, TokenTable):
        kept = TokenTable(table.layout, packed((replace(s, lines=[]) for s in table.sentences), attrgetter("weight")))
    return replace(document, text=text, entities=entities, original=kept)


def balanced_split(documents: Iterable[Document], shares: Sequence[float], seed: int = 0) -> list[list[Document]]:
    """Parts that each have their share of every label, and of the documents with no name, in the original order.

    The documents with the rarest labels are dealt first, each to the part that most lacks its labels.
    """
    held = list(documents)
    labels = [Counter(e.label or e.type for e in document.entities) or Counter([""]) for document in held]
    totals: Counter[str] = Counter()
    for counts in labels:
        totals.update(counts)
    order = list(range(len(held)))
    Random(seed).shuffle(order)
    order.sort(key=lambda index: (min(map(totals.__getitem__, labels[index])), -labels[index].total()))
    dealt: dict[int, Counter[str]] = {part: Counter() for part, share in enumerate(shares) if share}
    parts: list[list[int]] = [[] for _ in shares]
    for index in order:
        fullness = {
            part: sum(n * (counts[label] + n / 2) / totals[label] ** 2 for label, n in labels[index].items())
            / shares[part]
            for part, counts in dealt.items()
        }
        part = min(fullness, key=fullness.__getitem__)
        dealt[part].update(labels[index])
        parts[part].append(index)
    return [[held[index] for index in sorted(part)] for part in parts]


def _automatic(document: Document) -> list[Entity]:
    columns = document.original.layout.columns if isinstance(document.original, TokenTable) else ()
    column = next((name for name in _AUTOMATIC_COLUMNS if name in columns), None)
    if column is None:
        raise NomenError("simple tags need both <name> and <ne>, or swener_tags; try --tags mapped", document.id)
    return with_entities_from(document, column).entities


def _merged(manual: list[Entity], automatic: list[Entity]) -> list[Entity] | None:
    """The two layers as one, or None where they clash. As in KBLab's script, it takes both layers to make a clash."""
    if not (manual and automatic):
        return [entity for entity in manual if entity.type] + [e for e in automatic if not is_name_type(e.type)]
    merged = {entity.start: entity for entity in manual}
    for guess in automatic:
        under = [name for name in manual if name.start < guess.end and guess.start < name.end]
        if not (under or is_name_type(guess.type)):
            merged[guess.start] = guess
        elif not (under and under[0].start == guess.start and guess.end <= under[0].end):
            return None
        elif under[0].type == guess.type:
            merged[guess.start] = guess if guess.end == under[0].end else under[0]
        # A place that acts, which SUC calls an institution. KBLab lists the words that may be such.
        elif (under[0].type, guess.type, under[0].end) == ("ORG", "LOC", guess.end) and " " not in guess.text:
            merged[guess.start] = guess
        else:
            return None
    return [merged[start] for start in sorted(merged)]
