"""Reads cues and their scopes from a field of JSON, or from a column."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from nomen.core.document import Document, Span
from nomen.corpora import token_column
from nomen.errors import NomenError
from nomen.formats.annotations import check_span
from nomen.formats.columns.model_labels import cues_in_column
from nomen.formats.columns.token_table import TokenTable
from nomen.formats.standoff.json_lines import each, whole
from nomen.neural.scopes import Cue, Part
from nomen.notes import note
from nomen.text.keys import tidy

_OFFSETS = re.compile(r"(\d+):(\d+)")

# The characters of a cue, and those of its scope.
Marked = tuple[list[Span], list[Span]]


def read_cues(document: Document, source: str, sentences: Sequence[list[Span]], file: str = "") -> list[list[Cue]]:
    """Each sentence's. A cue belongs to the sentence in which it begins, and keeps what lies in that sentence."""
    try:
        if isinstance(document.original, TokenTable):
            columns = zip(sentences, token_column(document, source), strict=True)
            marked = [cue for tokens, cells in columns for cue in cues_in_column(document.text, tokens, cells)]
        elif source in document.fields:
            marked = each(partial(_marked, document.text), document.fields[source] or [], "cue")
        else:
            raise ValueError(f"no field {source!r} with the cues; a text without any has an empty list there")
    except ValueError as error:
        raise NomenError(str(error), document.id) from None
    ends = [tokens[-1][1] for tokens in sentences]
    cues: list[set[Cue]] = [set() for _ in sentences]
    text, cut = document.text, 0
    for own, scope in marked:
        number = bisect_right(ends, min(own)[0])
        tokens = sentences[number] if number < len(sentences) else []
        if not (parts := _parts(own, text, tokens)):
            raise NomenError("the cue at {}-{} has no word in it".format(*min(own)), document.id)
        cues[number].add(Cue(parts, _parts(scope, text, tokens)))
        first, after = tokens[0][0], tokens[-1][1]
        cut += any((text[start:first] + text[after:end]).strip() for start, end in own + scope)
    note("cut {count} scope{s} at the edge of the cue's sentence", file, cut, document.id)
    return list(map(sorted, cues))


def _parts(spans: Iterable[Span], text: str, tokens: Sequence[Span]) -> tuple[Part, ...]:
    """The letters are counted in the tidied words, which the network reads."""
    starts, ends = [start for start, _ in tokens], [end for _, end in tokens]
    parts: list[Part] = []
    for start, end in sorted(spans):
        for word in range(bisect_right(ends, start), bisect_left(starts, end)):
            first, after = (len(tidy(text[starts[word] : min(edge, ends[word])])) for edge in (start, end))
            if parts and (word, first) <= (parts[-1].word, parts[-1].end):
                if word == parts[-1].word:
                    parts[-1] = parts[-1]._replace(end=max(after, parts[-1].end))
            elif first < after:
                parts.append(Part(word, first, after))
    return tuple(parts)


def _marked(text: str, record: Any) -> Marked:
    fields = {key.lower(): value for key, value in record.items()} if isinstance(record, dict) else {}
    cue, scope = (_spans(text, fields.get(key) or []) for key in ("cue", "scope"))
    if not cue or "scope" not in fields:
        raise ValueError('expected an object such as {"cue": [[4, 7]], "scope": [[0, 3], [8, 12]]}')
    return cue, scope


def _spans(text: str, listed: Any) -> list[Span]:
    match listed:
        case [list(texts), list(offsets)] if all(isinstance(item, str) for item in texts + offsets):
            # NoReC's way: the texts, and then their offsets as "4:7".
            if len(texts) != len(offsets) or not all(map(_OFFSETS.fullmatch, offsets)):
                raise ValueError(f'expected offsets such as "4:7" for each of {texts}')
            return [_span(text, [*map(int, at.split(":"))], said) for said, at in zip(texts, offsets, strict=True)]
        case dict() | [int() | float(), int() | float()]:
            return [_span(text, listed)]
        case list():
            return [_span(text, item) for item in listed]
    raise ValueError(f"expected a list of spans in place of {listed!r:.40}")


def _span(text: str, given: Any, said: Any = None) -> Span:
    match given:
        case {"start": start, "end": end}:
            said = given.get("text")
        case [start, end]:
            pass
        case _:
            raise ValueError(f"expected a span such as [4, 7] in place of {given!r:.40}")
    start, end = whole(start), whole(end)
    check_span(text, start, end)
    if said not in (None, text[start:end]):
        raise ValueError(f"the text at {start}-{end} is {text[start:end]!r}, not {said!r}; offsets count code points")
    return start, end
