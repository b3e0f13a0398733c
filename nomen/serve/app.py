"""The web application. docs/serve.md describes its API."""

import io
import threading
from collections.abc import Collection, Mapping
from dataclasses import asdict
from itertools import starmap
from typing import Any

from flask import Flask, Response, jsonify, render_template, request, send_file
from werkzeug.exceptions import BadRequest, HTTPException, RequestEntityTooLarge

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.format import Format
from nomen.formats.metadata import FIELDS
from nomen.formats.rendering import marked_html, style_sheet, type_names
from nomen.formats.standoff.jsonl import entity_record
from nomen.formats.states import note_passed_through
from nomen.formats.table import FORMATS
from nomen.languages.taggers import Taggers, runs
from nomen.notes import Notes, collecting, summary
from nomen.serve.guards import HEADERS, refuse_other_sites
from nomen.serve.transfers import as_download, read_upload
from nomen.tagger import Tagger
from nomen.text.language import language_codes, load_language
from nomen.version import __version__

MEGABYTE = 1_000_000
_READERS = {name: format_ for name, format_ in FORMATS.items() if format_.reads}
_WRITERS = {name: format_ for name, format_ in FORMATS.items() if format_.writes}
_FIELDS = ("text", "id", "lang", "from", "to", "text_column")


def create_app(
    limit: int = 2 * MEGABYTE, host_names: Collection[str] = (), lang: str | None = None, **tagging: Any
) -> Flask:
    """`limit` is the most bytes in a request. `tagging` holds the other parameters of `Tagger`."""
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=limit, MAX_FORM_MEMORY_SIZE=limit)
    languages = {code: load_language(code).name for code in language_codes()}
    # A tagger memoises as it goes, so it serves one request at a time.
    tagging_lock = threading.Lock()
    taggers = Taggers(lang, **tagging)
    tags = taggers.tags
    app.before_request(lambda: refuse_other_sites(request, host_names))

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def refusal(error: HTTPException) -> tuple[Response, int]:
        too_large = f"too large: the limit is {limit / MEGABYTE:g} MB; use `nomen tag` for more"
        is_too_large = isinstance(error, RequestEntityTooLarge)
        return jsonify(error=too_large if is_too_large else error.description), error.code or 500

    @app.errorhandler(NomenError)
    def mistake(error: NomenError) -> tuple[Response, int]:
        return jsonify(error=str(error)), 400

    @app.get("/")
    def page() -> str:
        return render_template("page.html", types=type_names(tags), **about())

    @app.get("/names.css")
    def colours() -> Response:
        return Response(style_sheet(tags), mimetype="text/css")

    @app.get("/api")
    def about() -> dict[str, Any]:
        formats = {"reads": list(_READERS), "writes": list(_WRITERS)}
        spoken = {"lang": taggers.usual.language.code, "chooses_language": not lang, "languages": languages}
        told = {"version": __version__, **spoken, "limit": limit, **formats}
        return told | _declared(tags)

    @app.post("/api/tag")
    def tag() -> Response:
        fields = _fields()
        writer = _format(fields, "to", _WRITERS)
        with collecting() as notes:
            given = _documents(fields, limit, tags, tagging.get("encoding"))
            with tagging_lock:
                paired = taggers.paired(given, lang=fields.get("lang"))
                documents = [document for tagger, run in runs(paired) for document in tagger.results(run)]
            for document in documents:
                note_passed_through([document], document.id)
        if writer is None:
            return _answer(list(map(_record, documents)), notes)
        name, content = as_download(documents, writer)
        return send_file(io.BytesIO(content), "application/octet-stream", as_attachment=True, download_name=name)

    @app.post("/api/explain")
    def tag_and_explain() -> Response:
        fields = _fields()
        with collecting() as notes:
            documents = _documents(fields, limit, tags, tagging.get("encoding"))
            with tagging_lock:
                records = list(starmap(_explained, taggers.paired(documents, lang=fields.get("lang"))))
        return _answer(records, notes)

    return app


def _fields() -> Mapping[str, str]:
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


def _format(fields: Mapping[str, str], field: str, known: dict[str, Format]) -> Format | None:
    if fields.get(field) and fields[field] not in known:
        raise BadRequest(f'"{field}" is one of {", ".join(known)}')
    return known.get(fields.get(field, ""))


def _documents(fields: Mapping[str, str], limit: int, tags: TagSet, encoding: str | None) -> list[Document]:
    reader, name = _format(fields, "from", _READERS), fields.get("id", "text")
    column = fields.get("text_column", "")
    if uploads := request.files.getlist("file"):
        if len(uploads) > 1:
            raise BadRequest("send one file at a time")
        return read_upload(uploads[0].filename or name, uploads[0].read(), reader, limit, tags, encoding, column)
    if reader is None:
        return [Document(fields["text"], name)]
    return read_upload(name, fields["text"].encode(errors="replace"), reader, limit, tags, text_column=column)


def _record(document: Document) -> dict[str, Any]:
    entities = [entity_record(entity) for entity in document.entities]
    record = {"id": document.id, "lang": document.lang, "text": document.text, "entities": entities}
    about = {name: value for name in FIELDS if isinstance(value := document.fields.get(name), str)}
    return record | about | _declared(document.tag_set)


def _declared(tags: TagSet) -> dict[str, Any]:
    return {"new_tags": tags.new} if tags.new else {}


def _answer(records: list[dict[str, Any]], notes: Notes) -> Response:
    return jsonify(documents=records, **({"notes": list(summary(notes))} if notes else {}))


def _explained(tagger: Tagger, given: Document) -> dict[str, Any]:
    analysis = tagger.analyse(given)
    document, explanations = tagger.result(analysis), tagger.explain(analysis)
    note_passed_through([document], document.id)
    html = marked_html(document.text, document.entities)
    rules = {name: asdict(rule) for name, rule in tagger.explainer.rules_in(explanations).items()}
    return _record(document) | {"html": html, "explanations": list(map(asdict, explanations)), "rules": rules}
