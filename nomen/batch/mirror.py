"""An output for each input, in a folder that mirrors the inputs'. A run that is repeated does only what is left."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice
from pathlib import Path

from nomen.batch.dispatch import Dispatcher
from nomen.batch.inputs import Found, Inputs
from nomen.batch.ledger import digest_of, open_ledger
from nomen.batch.output_folder import OutputFolder
from nomen.batch.portions import Portion, Task, cut
from nomen.batch.report import Report
from nomen.batch.worker import Result
from nomen.batch.writing import for_prewritten, from_bytes, mirrored
from nomen.core.document import Document, Entity
from nomen.core.schemes import load_scheme
from nomen.errors import FatalError, NomenError
from nomen.formats.choosing import asked, output_format, styled
from nomen.formats.format import Format
from nomen.formats.output import File, check_xsd, save_files
from nomen.formats.question import Question
from nomen.formats.schema_copies import SCHEMA_FOLDER, schema_files
from nomen.formats.table import FORMATS
from nomen.storage.files import Input, cannot_write


@dataclass
class Mirror:
    inputs: Inputs
    output: Path
    to: str | None
    xsd: bool
    tei_style: str | None
    question: Question
    dispatcher: Dispatcher
    report: Report

    def run(self) -> None:
        self._prepare()
        self._passed = 0
        with open_ledger(self.output) as ledger:
            self._folder = OutputFolder(self.output, ledger, self.inputs.holds)
            if settings := self._settings():
                save_files(settings, self.output)
            with self.dispatcher.results(self._portions()) as results:
                for _, of_one_input in groupby(results, lambda result: result.task.number):
                    try:
                        self._write(of_one_input)
                    except FatalError:
                        raise
                    except NomenError as fault:
                        self.report.fault(fault)
        if self._passed and self.report.is_watched:
            self.report.note(f"inputs that were done already: {self._passed:,}")

    def _prepare(self) -> None:
        if self.to:
            check_xsd(self.xsd, styled(FORMATS[self.to], self.tei_style))
        self._named = asked(FORMATS[self.to or "xml"], self.question)
        self.inputs.drop_repeats()
        if self.output.exists() and any(self.output.samefile(folder) for folder in self.inputs.folders):
            raise NomenError("the outputs would be mixed with the inputs; choose another folder", self.output)
        try:
            self.output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(error, self.output) from None

    def _settings(self) -> list[File]:
        """What belongs once in the folder: the schema, or an annotation tool's settings."""
        writer = FORMATS[self.to or "xml"]
        if not (writer.one_document and writer.tool_settings):
            return schema_files() if self.xsd else []
        scheme, tags = self.dispatcher.blueprint.options["scheme"], self.dispatcher.blueprint.tags
        labels = load_scheme(scheme, tags).given if scheme else []
        sample = Document(
            "x" * len(labels),
            entities=[Entity(n, n + 1, "x", "", label=a) for n, a in enumerate(labels)],
            new_tags=tags.new,
        )
        files = writer.files([*self._first_in(writer), sample])
        return [file for file in files if file[0] in writer.tool_settings]

    def _first_in(self, format_: Format) -> list[Document]:
        """The first input, if it is a tool's own: the settings that came with it are handed on."""
        source = next(iter(self.inputs)).source
        # A fault is reported in its turn.
        with suppress(NomenError):
            if format_.has_companions and source.path and self.inputs.reader(source) == format_:
                return list(islice(format_.read(source, self.dispatcher.blueprint.tags), 1))
        return []

    def _portions(self) -> Iterator[Portion]:
        for number, found in enumerate(self.inputs):
            task = Task(number, found.source.name, FORMATS["xml"], self.dispatcher.blueprint.tags)
            try:
                reader = self.inputs.reader(found.source)
                task = self._planned(task, found, reader)
                if self._folder.is_finished(task):
                    self._passed += 1
                    self.report.pass_over(found.size)
                else:
                    yield from cut(found, reader, task)
            except NomenError as fault:
                yield Portion(task, fault, progress=found.size)

    def _planned(self, task: Task, found: Found, reader: Format) -> Task:
        writer = (self._named if self.to else output_format(None, reader)).in_style(self.tei_style).for_one_input()
        has_schema = self.xsd and writer.has_schema
        schemas = f"{'../' * found.stem.count('/')}{SCHEMA_FOLDER}" if has_schema else ""
        key = ""
        # A pipe can be read only once, so it is tagged each time.
        if (path := found.source.path) and (found.is_in_zip or path.is_file()):
            files = [found.source] if found.is_in_zip else map(Input, reader.files_read(path))
            contents = [*map(_content_digest, files), found.source.text_column]
            grounds = self.dispatcher.blueprint.fingerprint, reader.name, writer.name, schemas, path.name, contents
            key = hashlib.sha256(ascii((grounds, writer.arguments, writer.question)).encode()).hexdigest()[:32]
        return task._replace(writer=writer, stem=found.stem, key=key, schemas=schemas)

    def _write(self, results: Iterator[Result]) -> None:
        first, faults_before = next(results), self.report.faults
        task = first.task
        documents = self.report.documents(chain([first], results))
        if first.files is None:
            # A file that cannot be read at all gets no folder, and keeps its earlier output's entry.
            documents = chain(list(islice(documents, 1)), documents)
            self._folder.write(task, mirrored(task, for_prewritten(task.writer), documents))
        else:
            self.report.advance(first.progress)
            self._folder.write(task, [(name, from_bytes(content)) for name, content in first.files])
        # An input with bad lines is done again, so that each run tells of them.
        if self.report.faults == faults_before:
            self._folder.finish(task)


def _content_digest(file: Input) -> bytes:
    with replace(file, is_compressed=False).open() as stream:
        return digest_of(stream)
