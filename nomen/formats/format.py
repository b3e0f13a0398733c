"""What an entry in the table of formats says, and how its code is reached."""

import importlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import IO, Any, Literal

from nomen.core.document import Document
from nomen.core.tags import BUILT_IN, TagSet
from nomen.formats.question import Question
from nomen.notes import note
from nomen.storage.files import Input
from nomen.storage.limits import TEXT, Limit, Meter


@dataclass(frozen=True)
class Format:
    """A format's code is a module, imported when used, with those of these functions that its entry promises:

    read(source, tags) -> documents     recognises(head) -> bool
    write(documents, out)               files(documents) -> (file name, bytes) pairs
    companions(path) -> the other files that `read` opens
    write_named(documents, out, path) -> the files that belong beside `path`, where a format has such
    stands_anywhere(document) -> bool, where some do not. Its `write` then joins the rest, as workers wrote them

    `tags` are those that the user has declared. A reader adds those that the file declares, with declarations.py.
    """

    name: str
    module: str
    # The first is the one that new files get.
    suffixes: tuple[str, ...] = ()
    reads: bool = True
    writes: bool = True
    # What a menu calls it, if it is written.
    title: str = ""
    # Where the writer is a module of its own, and arguments for `write` where formats share one.
    writer_module: str = ""
    arguments: tuple[tuple[str, str], ...] = ()

    # It shares a suffix, and claims a file only if `recognises` says yes to the file's first lines.
    by_content: bool = False
    # The kinds in `storage.kinds` that it reads, whatever the file is called.
    kinds: tuple[str, ...] = ()
    # Text of another kind is not taken for it, even with its suffix.
    only_by_kind: bool = False
    # It takes the annotated files that begin with this character, and that no other format claims.
    first_mark: str = ""
    # It tags every token and does not say who did, so tagging starts afresh. Other formats keep a person's tags.
    retagged: bool = False
    # It comes from an annotation tool, and does not say what the annotators have changed. So all of it is theirs.
    corrected: bool = False
    # Its files may have any word as a label, with no declaration.
    has_free_labels: bool = False
    # How a large file is shared among workers: not at all; by its lines; the same unless it is one JSON value; or as
    # the documents that a stream gives, since it may be larger than the memory.
    cut: Literal["whole", "lines", "json", "documents"] = "whole"
    # The most that is read at once: the file if that is read whole, or else a document.
    limit: Limit = TEXT

    # What its documents are written as, unless the user says. Empty means the same format, or XML if it is read only.
    comes_out_as: str = ""
    # What it writes is for people to look at, and is not meant to hold everything.
    is_report: bool = False
    # It shows referents and values, so it implies `--link`.
    needs_links: bool = False
    # The parts of a `Question` that it heeds, and the user's own. With "group_by", `write` takes the `question`.
    heeds: tuple[str, ...] = ()
    question: Question = Question()  # noqa: RUF009
    # Its `write` needs only a summary of each document, which workers can make.
    is_summed: bool = False
    # Another format of the same content, which is written in its place where the output has that one's suffix.
    also_as: str = ""
    # It is written only when `--to` says so, and not for its suffix.
    only_by_name: bool = False
    # `files` can give its documents as files, for a folder or a zip file.
    file_each: bool = False
    # A file holds one document only.
    one_document: bool = False
    # A document is several files, which lie side by side.
    has_companions: bool = False
    # Its tool imports one file for a whole run, so it is never mirrored.
    one_file_a_run: bool = False
    # Tags are added to the input's own bytes, so two inputs cannot share an output.
    in_place: bool = False
    # Where a document is written the same wherever it stands, how a file ends. Workers can then do the writing.
    closing: bytes | None = None
    # Where its writer holds much more than the document, the most that it takes.
    written_limit: Limit | None = None
    # It has one tag for each token, and so no place for the spans inside an entity.
    is_flat: bool = False
    # All that a person can add to a file shows in its documents, by their checksums or otherwise.
    has_checksums: bool = False
    # What it has a place for beside the tags, as losses.py names it.
    holds: tuple[str, ...] = ()
    # A row is a document. Such documents are written back as a table, where the output's name allows it.
    is_table: bool = False
    # Standard output gets it only when `--to` says so.
    is_binary: bool = False
    # It has an XSD, which `--xsd` points it at.
    has_schema: bool = False
    # The ways in which its writer can write names, which `write` and `files` then take as `style`.
    styles: tuple[str, ...] = ()
    # How the names of its tool's settings end. They belong once in a folder, and those that are there already stay.
    tool_settings: tuple[str, ...] = ()

    @property
    def code(self) -> ModuleType:
        return importlib.import_module(f"{__package__}.{self.module}")

    @property
    def writing_code(self) -> ModuleType:
        return importlib.import_module(f"{__package__}.{self.writer_module or self.module}")

    def read(self, source: Input, tags: TagSet = BUILT_IN) -> Iterator[Document]:
        meter = source.meter = Meter(self.limit, "it" if self.cut == "whole" else "a document")
        for document in self.code.read(source, tags):
            meter.size = 0
            if tags.new:
                document.new_tags = tags.including(document.new_tags).new
            document.place_entities()
            document.has_free_labels = self.has_free_labels
            document.corrected = document.corrected or self.corrected
            yield document

    def read_to_tag(self, source: Input, tags: TagSet = BUILT_IN) -> Iterator[Document]:
        unused = 0
        for document in self.read(source, tags):
            if self.retagged:
                unused += len(document.entities)
                document.entities, document.checksum = [], ""
            yield document
        wording = "tagged afresh, without its {count} tag{s}, since the format does not say who set them"
        note(f"{wording}; nomen convert keeps them", source.name, unused, source.first_line)

    def files_read(self, path: Path) -> list[Path]:
        return [path, *self.code.companions(path)] if self.has_companions else [path]

    def in_style(self, style: str | None) -> "Format":
        return replace(self, arguments=(*self.arguments, ("style", style))) if style and self.styles else self

    def for_one_input(self) -> "Format":
        """A table's writer then knows the columns from the first row."""
        is_told = self.is_table and not self.is_report
        return replace(self, arguments=(*self.arguments, ("source", "one"))) if is_told else self

    def files(self, documents: Iterable[Document]) -> Iterator[tuple[str, bytes]]:
        yield from self.writing_code.files(map(self._writable, documents), **dict(self.arguments))

    def write(self, documents: Iterable[Document], out: IO[bytes], **options: Any) -> None:
        if "group_by" in self.heeds:
            options["question"] = self.question
        self.writing_code.write(map(self._writable, documents), out, **dict(self.arguments), **options)

    def summed(self, documents: Iterable[Document]) -> object:
        """The `original` of one document that `write` takes in place of these."""
        summary = importlib.import_module(f"{__package__}.answers.summary")
        return summary.Summaries(summary.summaries(map(self._writable, documents), self.question))

    def write_named(self, documents: Iterable[Document], out: IO[bytes], path: Path) -> Iterable[tuple[str, bytes]]:
        return self.code.write_named(map(self._writable, documents), out, path)  # type: ignore[no-any-return]

    def _writable(self, document: Document) -> Document:
        if limit := self.written_limit:
            size = len(document.text) + limit.mark_bytes * len(document.entities)
            limit.check(size, f"as {self.name}, it", document.id)
        if self.needs_links:
            from nomen.formats.linked import linked

            document = linked(document)
        document = self.question.narrowed(document)
        return _with_inner_counted(document) if self.is_flat else document


def _with_inner_counted(document: Document) -> Document:
    count = sum(len(entity.inner) for entity in document.entities)
    note("left out {count} nested span{s}, which the output's format cannot hold", document.id, count)
    return document
