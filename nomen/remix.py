"""Remixes of a corpus, after KBLab's for SUCX 3.0: other letter case, and a balanced split."""

from dataclasses import replace

from nomen.document import Document, Span


def lower_cased(document: Document, spans: list[Span] | None = None) -> Document:
    """The document in small letters, or only those spans. Offsets stay as they are."""
    pieces, done = [], 0
    for start, end in [(0, len(document.text))] if spans is None else spans:
        # The small form of a dotted capital I is two characters long.
        pieces += document.text[done:start], document.text[start:end].replace("İ", "i").lower()
        done = end
    text = "".join(pieces) + document.text[done:]
    entities = [replace(entity, text=text[entity.start : entity.end]) for entity in document.entities]
    return replace(document, text=text, entities=entities)
