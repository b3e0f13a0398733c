"""All inputs into one output."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from nomen.batch.dispatch import Dispatcher
from nomen.batch.inputs import Inputs
from nomen.batch.portions import Portion, Task, cut
from nomen.batch.report import Report
from nomen.batch.worker import Result
from nomen.batch.writing import for_prewritten
from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.corpora.conversion import writer_for
from nomen.errors import FatalError, NomenError
from nomen.formats.choosing import asked, styled
from nomen.formats.format import Format
from nomen.formats.output import save
from nomen.formats.overwriting import Replacement, spare_inputs
from nomen.formats.question import Question


def tag_jointly(
    inputs: Inputs,
    output: Path | None,
    to: str | None,
    xsd: bool,
    tei_style: str | None,
    question: Question,
    force: bool,
    dispatcher: Dispatcher,
    report: Report,
) -> None:
    spare_inputs(inputs.files_read(), output)
    writer = asked(styled(writer_for(inputs.readers(), output, to), tei_style), question)
    writer = writer.for_one_input() if inputs.is_one_file else writer
    replacement = Replacement(output, writer, inputs.paths, force=force)
    with dispatcher.results(_portions(inputs, writer, dispatcher.blueprint.tags)) as results:
        save(replacement.guarded(_documents(results, inputs, report)), for_prewritten(writer), output, xsd=xsd)
    replacement.finish()


def _portions(inputs: Inputs, writer: Format, tags: TagSet) -> Iterator[Portion]:
    for number, found in enumerate(inputs):
        task = Task(number, found.source.name, writer, tags, subfolder=found.subfolder)
        try:
            yield from cut(found, inputs.reader(found.source), task)
        except NomenError as fault:
            yield Portion(task, fault, progress=found.size)


def _documents(results: Iterator[Result], inputs: Inputs, report: Report) -> Iterator[Document]:
    """Raises where no input is sound, so that an earlier output is not replaced by an empty one."""
    has_sound_input = False
    for _, of_one_input in groupby(results, lambda result: result.task.number):
        try:
            yield from report.documents(of_one_input)
            has_sound_input = True
        except NomenError as fault:
            if inputs.is_one_file or isinstance(fault, FatalError):
                raise
            report.fault(fault)
    if not has_sound_input:
        raise NomenError("no input could be read")
