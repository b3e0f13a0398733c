"""What a request to tag asks for."""

from collections.abc import Mapping

from flask import request
from werkzeug.exceptions import BadRequest, ClientDisconnected

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.formats.format import Format
from nomen.formats.table import FORMATS
from nomen.serve.transfers import Upload, read_upload

READERS = {name: format_ for name, format_ in FORMATS.items() if format_.reads}
WRITERS = {name: format_ for name, format_ in FORMATS.items() if format_.writes}
_FIELDS = ("text", "id", "lang", "from", "to", "text_column")


def given_fields() -> Mapping[str, str]:
    try:
        fields = request.get_json(silent=True) if request.is_json else request.form.to_dict()
    except RecursionError:
        fields = None
    if not isinstance(fields, dict) or ("text" in fields) == ("file" in request.files):
        raise BadRequest('send an object with "text" as application/json, or a form with either "text" or "file"')
    for name, value in fields.items():
        if name not in _FIELDS or not isinstance(value, str):
            raise BadRequest(f"cannot use the field {name[:40]!r}: the fields are the strings {', '.join(_FIELDS)}")
    return fields


def format_in(fields: Mapping[str, str], field: str, known: dict[str, Format]) -> Format | None:
    if fields.get(field) and fields[field] not in known:
        raise BadRequest(f'"{field}" is one of {", ".join(known)}')
    return known.get(fields.get(field, ""))


def given_documents(fields: Mapping[str, str], limit: int, tags: TagSet, encoding: str | None) -> Upload:
    reader, name = format_in(fields, "from", READERS), fields.get("id", "text")
    column = fields.get("text_column", "")
    if uploads := request.files.getlist("file"):
        if len(uploads) > 1:
            raise BadRequest("send one file at a time")
        return read_upload(uploads[0].filename or name, uploads[0].read(), reader, limit, tags, encoding, column)
    if reader is None:
        return Upload([Document(fields["text"], name)], {FORMATS["text"]})
    return read_upload(name, fields["text"].encode(errors="replace"), reader, limit, tags, text_column=column)


def stop_if_cancelled() -> None:
    """So that a request that nobody waits for does not hold up the next. Only Waitress tells of it."""
    if request.environ.get("waitress.client_disconnected", bool)():
        raise ClientDisconnected
