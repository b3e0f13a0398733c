"""KBLab's JSON Lines: a sentence on each line, as `tokens` and `ner_tags`."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats import declarations
from nomen.formats.columns.token_output import as_read, lines_of
from nomen.formats.columns.token_table import Layout, Sentence, TokenTable, assemble, token_column
from nomen.formats.json_values import parsed
from nomen.storage.files import Input

_TOKENS = re.compile(r'"tokens"\s*:\s*\[\s*["\]]')


def recognises(head: str) -> bool:
    first = head.lstrip().partition("\n")[0]
    has_text = re.search(r'"text"\s*:', first) and not re.search(r'"ner_tags"\s*:', first)
    return first.startswith("{") and bool(_TOKENS.search(first)) and not has_text


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    for number, line in enumerate(source.lines(), source.first_line):
        if not line.strip():
            continue
        fields = parsed(line, source, number)
        if fault := _fault(fields):
            raise NomenError(fault, source.name, number)
        declared, tokens = declarations.from_fields(tags, fields), fields["tokens"]
        columns = {key: value for key, value in fields.items() if _is_strings(value) and len(value) == len(tokens)}
        ner_tags = fields.pop("ner_tags", None) or ["O"] * len(tokens)
        text = fields.pop("text") if isinstance(fields.get("text"), str) else ""
        sentence = Sentence(fields.pop("tokens"), ner_tags, list(zip(*columns.values(), strict=True)), text=text)
        id_ = str(fields.get("id", f"{source.plain_name}:{number}"))
        document = assemble([sentence], Layout("kblab", tuple(columns), tags=declared), id_)
        document.fields = fields
        yield document


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    for document in documents:
        lines, table = lines_of(document), document.original
        columns = table.layout.columns if isinstance(table, TokenTable) else ()
        given = document.sentences or ()
        # Lower-casing keeps the tokens' number, and so their parts of speech.
        is_as_read = len(lines) == len(given) and all(line.spans == own for line, own in zip(lines, given, strict=True))
        parts_of_speech = [token_column(document, name) for name in ("pos", "UPOS") if name in columns and is_as_read]
        sentences = as_read(document, lines)
        for index, line in enumerate(lines):
            sentence = next(sentences) if sentences else None
            record: dict[str, Any] = {"id": document.fields.get("id", document.id), "tokens": line.tokens}
            if len(lines) > 1:
                record["id"] = (sentence and sentence.id) or f"{document.id}-{index + 1}"
            if parts_of_speech and any(tag not in ("", "_") for tag in parts_of_speech[0][index]):
                record["pos_tags"] = parts_of_speech[0][index]
            elif "pos_tags" in document.fields:
                record["pos_tags"] = document.fields["pos_tags"]
            record["ner_tags"] = line.tags()
            record |= {key: value for key, value in declarations.fields_of(document).items() if key not in record}
            if sentence and sentence.text and "tokens" in columns:
                record["text"] = document.text
            out.write(json.dumps(record, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n")


def _fault(fields: Any) -> str | None:
    if not isinstance(fields, dict) or not _is_strings(fields.get("tokens")):
        return 'expected an object with a list of strings in "tokens"'
    if not all(map(str.strip, fields["tokens"])):
        return 'an empty token in "tokens"'
    tags = fields.get("ner_tags") or []
    if not _is_strings(tags):
        return '"ner_tags" must be a list of tags such as "B-PRS", since numbers do not tell their labels'
    if tags and len(tags) != len(fields["tokens"]):
        return f"{len(fields['tokens'])} tokens but {len(tags)} tags"
    return None


def _is_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
