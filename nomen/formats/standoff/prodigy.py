"""Prodigy's JSON Lines: tasks with spans and tokens, and the annotator's answer to each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import IO, Any

from nomen.core.corrections import UNCHECKED, UNSENT, is_edited
from nomen.core.document import Document, Entity
from nomen.core.nesting import all_spans
from nomen.core.tags import METHODS, TagSet
from nomen.formats import states
from nomen.formats.annotations import in_order, label_of, marked
from nomen.formats.segmenting import sentence_tokens
from nomen.formats.standoff import json_lines
from nomen.formats.standoff.json_lines import Fields
from nomen.storage.files import Input

_ANSWERS = ("accept", "reject", "ignore")
_SPAN_KEYS = ("start", "end", "label", "text", "token_start", "token_end", "method", "rule", "score", "kb_id")
# These ask about one span, and say nothing of the rest of the text.
_YES_OR_NO_VIEWS = ("ner", "spans")
_SPACE = re.compile(r"\s+")


def recognises(head: str) -> bool:
    return any(map(is_prodigys, json_lines.first_records(head, '"spans"', '"_view_id"')))


def is_prodigys(record: Fields) -> bool:
    """A task hands on any field that it came with. nomen's own lines end with their entities."""
    spans, is_answered = record.get("spans"), record.get("answer") in _ANSWERS
    if isinstance(record.get("entities"), list) and (list(record)[-1] == "entities" or not is_answered):
        return False
    if isinstance(spans, list) and spans:
        return isinstance(spans[0], dict) and spans[0].keys() >= {"start", "end", "label"}
    if spans == []:
        return is_answered or "tokens" in record
    return is_answered and record.get("_view_id") in ("ner_manual", "spans_manual") and "entities" not in record


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    return json_lines.documents(source, tags, partial(_fill, source.name))


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    for document in documents:
        spans, fields = list(all_spans(document.entities)), dict(document.fields)
        # An answer is to the spans that the annotator saw, and not to those of a later run.
        if "answer" in fields and not (document.corrected and fields["answer"] in _ANSWERS):
            json_lines.set_aside(fields, "answer", fields.pop("answer"))
        tokens = fields.pop("tokens") if _fits(fields.get("tokens"), spans) else _tokens(document, spans)
        first, last = ({token[edge]: number for number, token in enumerate(tokens)} for edge in ("start", "end"))
        records = [_record(span, first[span.start], last[span.end]) for span in spans]
        state = {} if "answer" in fields else states.fields_beside_labels(document, holds_ids=True)
        out.write(json_lines.line_of(replace(document, fields=fields), state | {"tokens": tokens, "spans": records}))


def _fill(file: str, document: Document, place: int) -> None:
    fields = document.fields
    answer, listed = fields.get("answer"), fields.pop("spans", None) or []
    if answer is not None and answer not in _ANSWERS:
        raise ValueError(f"unknown answer {answer!r}; the answers are {', '.join(_ANSWERS)}")
    entities = json_lines.each(partial(_entity, document, bool(answer)), listed, "span")
    # One span can be turned down too. It is kept, though as no entity.
    verdicts = [span.get("answer", "accept") == "accept" for span in listed]
    if not all(verdicts):
        fields["rejected_spans"] = [span for span, is_kept in zip(listed, verdicts, strict=True) if not is_kept]
    kept = (entity for entity, is_kept in zip(entities, verdicts, strict=True) if is_kept)
    document.entities = in_order(kept, file, place)
    if answer:
        is_whole = not fields.get("_is_binary") and fields.get("_view_id") not in _YES_OR_NO_VIEWS
        document.checksum, document.corrected = "", True
        document.no_gold = "" if answer == "accept" and is_whole else UNCHECKED
    elif document.checksum and not is_edited(document):
        document.no_gold = document.no_gold or UNSENT


def _entity(document: Document, is_answered: bool, span: Any) -> Entity | None:
    if not (isinstance(span, dict) and isinstance(label := span.get("label") or "", str)):
        raise ValueError('expected an object with "start", "end" and "label"')
    start, end = json_lines.whole(span.get("start")), json_lines.whole(span.get("end"))
    if entity := marked(document.text, start, end, label, document.tag_set):
        if str(span.get("text", entity.text)).split() != entity.text.split():
            raise ValueError(f"the text at {start}-{end} is {entity.text!r}, not {span['text']!r}")
        entity.id, entity.fields = str(span.get("kb_id") or ""), json_lines.others(span, _SPAN_KEYS)
        if not is_answered and span.get("method") in METHODS:
            entity.method, entity.rule = span["method"], str(span.get("rule") or "")
            entity.confidence = json_lines.probability(span.get("score"))
    return entity


def _record(span: Entity, first: int, last: int) -> Fields:
    record = {"start": span.start, "end": span.end, "token_start": first, "token_end": last, "label": label_of(span)}
    record |= {"text": span.text} | ({"kb_id": span.id} if span.id else {})
    if span.method != "manual":
        record |= {"method": span.method, "rule": span.rule}
        record |= {} if span.confidence is None else {"score": span.confidence}
    return record | json_lines.others(span.fields, record)


def _fits(tokens: Any, spans: list[Entity]) -> bool:
    """Whether the tokens that a task came with have an edge wherever a span has one."""
    if not (isinstance(tokens, list) and tokens):
        return False
    if not all(
        isinstance(token, dict) and type(token.get("start")) is type(token.get("end")) is int for token in tokens
    ):
        return False
    starts, ends = ({token[edge] for token in tokens} for edge in ("start", "end"))
    return all(span.start in starts and span.end in ends for span in spans)


def _tokens(document: Document, spans: list[Entity]) -> list[Fields]:
    """Prodigy refuses a span that its own tokens do not fit. As in spaCy, any space but a single one is a token."""
    text = document.text
    of_spans = {edge for span in spans for edge in (span.start, span.end)}
    of_words = {
        edge for sentence in document.sentences or sentence_tokens(document) for word in sentence for edge in word
    }
    of_spaces = {
        edge for space in _SPACE.finditer(text) for edge in (*space.span(), space.start() + (space[0][0] == " "))
    }
    tokens: list[Fields] = []
    starts, ends = {span.start for span in spans}, {span.end for span in spans}
    for start, end in pairwise(sorted({0, len(text)} | of_spans | of_words | of_spaces)):
        follows_a_token = bool(tokens) and tokens[-1]["end"] == start
        if text[start:end] == " " and follows_a_token and start not in starts and end not in ends:
            tokens[-1]["ws"] = True
        else:
            tokens.append({"text": text[start:end], "start": start, "end": end, "id": len(tokens), "ws": False})
    return tokens
