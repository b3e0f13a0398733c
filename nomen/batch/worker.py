"""Reads, tags and writes a batch of portions. Every way of running comes here."""

import sys
import threading
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import Path

from nomen.batch.portions import BY_LINES, Portion, Task
from nomen.batch.writing import as_bytes, mirrored, prewritten
from nomen.core.document import Document, Origin
from nomen.errors import FatalError, NomenError
from nomen.formats.format import Format
from nomen.formats.losses import with_losses_counted
from nomen.formats.output import File
from nomen.formats.states import note_passed_through
from nomen.languages.taggers import Taggers, runs
from nomen.notes import Notes, collecting
from nomen.storage.files import Input
from nomen.storage.limits import ALL_TEXT, TooLarge, check_names
from nomen.text.sections import is_long

# By run, since a cluster's worker may serve several. A tagger is made when its first batch comes.
_taggers: dict[str, Callable[[], Taggers]] = {}
# A tagger serves one thread at a time.
_turn = threading.Lock()


@dataclass
class Result:
    task: Task
    progress: int
    documents: list[Document] = field(default_factory=list)
    # In their place, for a whole input that goes into a mirrored folder.
    files: list[File] | None = None
    # Why lines or documents were left out, and why the input cannot be read any further.
    skipped: list[NomenError] = field(default_factory=list)
    fault: NomenError | None = None
    notes: Notes = field(default_factory=dict)


def begin(run: str, load: Callable[[], Taggers]) -> None:
    # Enough to pickle a document from XML of the greatest depth.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 3000))
    _taggers.setdefault(run, cache(load))


def end(run: str) -> None:
    _taggers.pop(run, None)


def work(run: str, portions: list[Portion]) -> list[Result]:
    with collecting() as notes:
        results = _results(run, portions)
    for result in results[:1]:
        result.notes = notes
    return results


def _results(run: str, portions: list[Portion]) -> list[Result]:
    results = list(map(_read, portions))
    with _turn:
        _tag(_taggers[run], results)
        for portion, result in zip(portions, results, strict=True):
            result.documents = list(with_losses_counted(result.documents, result.task.writer, result.task.name))
            note_passed_through(result.documents, result.task.name)
            if result.fault is None:
                _write(result, portion.is_whole)
    return results


def _tag(load: Callable[[], Taggers], results: list[Result]) -> None:
    try:
        paired = (pair for each in results for pair in load().paired(each.documents, each.task.name))
        tagged = iter(_held(document for tagger, texts in runs(paired) for document in tagger.results(list(texts))))
    except TooLarge as fault:
        cause = fault.cause
    except NomenError as fault:
        # It lies in a rule or in the installation, and no input is to blame.
        raise FatalError(fault.cause, fault.file, fault.line) from None
    else:
        for result in results:
            result.documents = list(islice(tagged, len(result.documents)))
        return
    # One at a time, to tell which it is.
    for result in results:
        if len(results) > 1:
            _tag(load, [result])
        else:
            result.documents, result.fault = [], NomenError(cause, result.task.name)


def _held(documents: Iterable[Document], name: str = "") -> list[Document]:
    """A zip file or a corpus in TEI may hold any number of documents, which all come to one worker."""
    held, characters, names = [], 0, 0
    for document in documents:
        held.append(document)
        characters += len(document.text) + ALL_TEXT.mark_bytes
        names += len(document.entities)
        ALL_TEXT.check(characters, "its text", name)
        check_names(names, name)
    return held


def _read(portion: Portion) -> Result:
    result, content = Result(portion.task, portion.progress), portion.content
    try:
        if isinstance(content, NomenError):
            raise content
        if isinstance(content, list):
            documents = content
        else:
            assert portion.reader
            is_lines = portion.reader.cut in BY_LINES
            documents = _held(
                _lines(content, portion.reader, result)
                if is_lines
                else portion.reader.read_to_tag(content, portion.task.tags),
                portion.task.name,
            )
        result.documents = documents
    except NomenError as fault:
        result.fault = fault
    if portion.task.writer.question.group_by:
        origin = Origin(portion.task.name, portion.reader.name if portion.reader else "")
        for document in result.documents:
            document.origin = origin
    if portion.task.subfolder:
        _tell_namesakes_apart(result)
    return result


def _lines(block: Input, reader: Format, result: Result) -> list[Document]:
    """A block with a fault is read again line by line, so that no line harms another."""
    tags = result.task.tags
    with suppress(NomenError):
        return list(reader.read_to_tag(block, tags))
    documents: list[Document] = []
    for number, line in enumerate((block.data or b"").splitlines(), block.first_line):
        try:
            documents += reader.read_to_tag(replace(block, data=line.removeprefix(BOM_UTF8), first_line=number), tags)
        except NomenError as fault:
            result.skipped.append(NomenError(fault.cause, fault.file, number))
    return documents


def _tell_namesakes_apart(result: Result) -> None:
    name = Input(Path(result.task.name)).plain_name
    for document in result.documents:
        if document.id.partition(":")[0] == name and "id" not in document.fields:
            document.id = result.task.subfolder + document.id


def _write(result: Result, is_whole: bool) -> None:
    task, documents = result.task, result.documents
    # A long document is written as a stream, where the output is. Its bytes would take several times its memory.
    if any(map(is_long, documents)):
        return
    result.documents = []
    try:
        if is_whole and task.stem:
            result.files = [(name, as_bytes(write)) for name, write in mirrored(task, task.writer, documents)]
        else:
            result.documents = prewritten(documents, task.writer)
    except NomenError as fault:
        if is_whole:
            result.fault = fault
            return
        for document in documents:
            try:
                result.documents += prewritten([document], task.writer)
            except NomenError as own:
                result.skipped.append(own)
