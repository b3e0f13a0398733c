"""The web application. docs/serve.md describes its API."""

import io
import json
import threading
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict
from itertools import starmap
from typing import Any

from flask import Flask, Response, jsonify, render_template, request, send_file
from werkzeug.exceptions import Conflict, HTTPException, RequestEntityTooLarge

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.engine.analysis import Analysis
from nomen.errors import NomenError
from nomen.formats.format import Format
from nomen.formats.linked import Linker, is_linked
from nomen.formats.losses import with_losses_counted
from nomen.formats.metadata import FIELDS
from nomen.formats.output import File
from nomen.formats.rendering import marked_html, style_sheet, type_names
from nomen.formats.standoff.jsonl import entity_record
from nomen.formats.states import note_passed_through
from nomen.languages.taggers import Taggers, runs
from nomen.notes import Notes, collecting, summary
from nomen.serve.guards import HEADERS, refuse_other_sites
from nomen.serve.menu import menu
from nomen.serve.requests import READERS, WRITERS, format_in, given_documents, given_fields, stop_if_cancelled
from nomen.serve.results import PageResult, digest_of
from nomen.serve.transfers import Upload, as_download
from nomen.tagger import Tagger
from nomen.text.language import language_codes, load_language
from nomen.version import __version__

MEGABYTE = 1_000_000
_CHANGED = (
    "The server no longer gives the tags that are shown, so its lists or options have changed. Tag the text again."
)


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
    linker = Linker(tagging.get("gazetteers", ()), tags, tagging.get("encoding") or "")
    app.before_request(lambda: refuse_other_sites(request, host_names))

    def upload(fields: Mapping[str, str]) -> Upload:
        return given_documents(fields, limit, tags, tagging.get("encoding"))

    def analysed(given: Upload, lang: str | None) -> Iterator[tuple[Tagger, Analysis, Document]]:
        """An explanation needs its document analysed whole, where `/api/tag` takes a very long one in sections."""
        for tagger, each in taggers.paired(given.documents, lang=lang):
            stop_if_cancelled()
            analysis = tagger.analyse(each)
            stop_if_cancelled()
            document = tagger.result(analysis)
            note_passed_through([document], document.id)
            yield tagger, analysis, document

    def download(documents: list[Document], writer: Format, given: Upload) -> File:
        with tagging_lock:
            if writer.needs_links:
                documents = [each if is_linked(each) else linker(each) for each in documents]
            return as_download(documents, writer, given.name)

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
        formats = {"reads": list(READERS), "writes": list(WRITERS)}
        spoken = {"lang": taggers.usual.language.code, "chooses_language": not lang, "languages": languages}
        told = {"version": __version__, **spoken, "limit": limit, **formats}
        return told | _declared(tags)

    @app.post("/api/tag")
    def tag() -> Response:
        fields = given_fields()
        writer = format_in(fields, "to", WRITERS)
        with collecting() as notes:
            given = upload(fields)
            with tagging_lock:
                paired = taggers.paired(given.documents, lang=fields.get("lang"))
                documents = [document for tagger, run in runs(paired) for document in tagger.results(run)]
            for document in documents:
                note_passed_through([document], document.id)
        if writer is None:
            return _answer(list(map(_record, documents)), notes)
        name, content = download(documents, writer, given)
        return send_file(io.BytesIO(content), "application/octet-stream", as_attachment=True, download_name=name)

    @app.post("/api/explain")
    def tag_and_explain() -> Response:
        fields = given_fields()
        with collecting() as notes:
            given = upload(fields)
            with tagging_lock:
                records = list(starmap(_explained, analysed(given, fields.get("lang"))))
        return _answer(records, notes)

    @app.post("/page/result")
    def result_for_page() -> Response:
        fields, result, documents = given_fields(), PageResult(tags), []
        with collecting() as notes:
            given = upload(fields)
            with tagging_lock:
                for tagger, analysis, document in analysed(given, fields.get("lang")):
                    result.add(document, tagger.explain(analysis), tagger)
                    documents.append(document)
        lines = result.lines(notes=list(summary(notes)), digest=digest_of(documents), **menu(documents, given.formats))
        return Response(b"".join(lines), mimetype="application/x-ndjson")

    @app.post("/page/download")
    def download_for_page() -> Response:
        """The body is that of the result's request, so it is within the limit if that was."""
        fields, writer = given_fields(), format_in(request.args, "to", WRITERS) or WRITERS["xml"]
        with collecting():
            given = upload(fields)
            with tagging_lock:
                documents = [document for _, _, document in analysed(given, fields.get("lang"))]
        if digest_of(documents) != request.args.get("digest"):
            raise Conflict(_CHANGED)
        with collecting() as notes:
            kept = list(with_losses_counted(documents, writer, given.name or "text"))
            name, content = download(kept, writer, given)
        told = json.dumps({"name": name, "notes": list(summary(notes))})
        return Response(content, mimetype="application/octet-stream", headers={"Nomen-Download": told})

    return app


def _record(document: Document) -> dict[str, Any]:
    entities = [entity_record(entity) for entity in document.entities]
    record = {"id": document.id, "lang": document.lang, "text": document.text, "entities": entities}
    about = {name: value for name in FIELDS if isinstance(value := document.fields.get(name), str)}
    return record | about | _declared(document.tag_set)


def _declared(tags: TagSet) -> dict[str, Any]:
    return {"new_tags": tags.new} if tags.new else {}


def _answer(records: list[dict[str, Any]], notes: Notes) -> Response:
    return jsonify(documents=records, **({"notes": list(summary(notes))} if notes else {}))


def _explained(tagger: Tagger, analysis: Analysis, document: Document) -> dict[str, Any]:
    explanations = tagger.explain(analysis)
    html = marked_html(document.text, document.entities)
    rules = {name: asdict(rule) for name, rule in tagger.explainer.rules_in(explanations).items()}
    return _record(document) | {"html": html, "explanations": list(map(asdict, explanations)), "rules": rules}
