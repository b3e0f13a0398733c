"""`nomen tag`"""

import os
import signal
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from nomen.batch.blueprint import Blueprint
from nomen.batch.dispatch import Dispatcher
from nomen.batch.inputs import Inputs
from nomen.batch.joint import tag_jointly
from nomen.batch.report import Report
from nomen.cli.options import (
    files_named_by,
    from_option,
    inputs_argument,
    link_option,
    output_options,
    retag_option,
    tagging_options,
    text_column_option,
    was_typed_as_folder,
)
from nomen.corpora.conversion import writer_for
from nomen.formats.choosing import output_format
from nomen.formats.question import Question
from nomen.formats.table import FORMATS


@click.command("tag")
@inputs_argument
@from_option
@text_column_option
@output_options
@tagging_options
@link_option
@retag_option
@click.option("-j", "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes to use.  [default: the cores]")
@click.option("--cluster", metavar="ADDRESS", help="Tag on the workers of this dask scheduler.")
def command(
    inputs: tuple[Path, ...],
    output: Path | None,
    from_: str | None,
    text_column: str,
    to: str | None,
    xsd: bool,
    tei_style: str | None,
    types: tuple[str, ...],
    group_by: str | None,
    within: str | None,
    force: bool,
    jobs: int | None,
    cluster: str | None,
    **tagging: Any,
) -> int:
    """Tag files, folders, or standard input.

    With -o FOLDER/ each file gets an output of its own, and a run that was stopped goes on when it is started again.
    """
    if jobs and cluster:
        raise click.UsageError("--jobs is for this machine; with --cluster, the cluster's workers are all used")
    # A batch system's time limit then clears up as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    files = Inputs(inputs, from_, output, tagging["encoding"], files_named_by(tagging), text_column)
    is_mirrored = bool(output and _is_mirrored(files, output, to))
    tagging["link"] = tagging["link"] or _needs_links(files, None if is_mirrored else output, to)
    blueprint = Blueprint.from_options(tagging)
    question = Question.of(types, group_by, within, blueprint.tags)
    dispatcher = Dispatcher(blueprint, jobs, cluster)
    with closing(Report(files, to_stdout=output is None)) as report:
        if output and is_mirrored:
            from nomen.batch.mirror import Mirror

            Mirror(files, output, to, xsd, tei_style, question, dispatcher, report).run()
        else:
            if output and was_typed_as_folder():
                output.mkdir(parents=True, exist_ok=True)
            tag_jointly(files, output, to, xsd, tei_style, question, force, dispatcher, report)
        if files.passed_over.count:
            report.note(files.passed_over)
    return 1 if report.faults else 0


def _needs_links(inputs: Inputs, output: Path | None, to: str | None) -> bool:
    if to:
        return FORMATS[to].needs_links
    # The inputs are looked at only where the output's name leaves it open: a table comes back as a table.
    return output_format(output, FORMATS["text"]).needs_links and writer_for(inputs.readers(), output, to).needs_links


def _is_mirrored(inputs: Inputs, output: Path, to: str | None) -> bool:
    is_new_folder = not (output.suffix or os.path.lexists(output) or inputs.is_one_file)
    if not (is_new_folder or output.is_dir() or was_typed_as_folder()):
        return False
    # One file's documents, if they need a file each, lie in the folder itself.
    return not (to and (FORMATS[to].one_file_a_run or (FORMATS[to].file_each and inputs.is_one_file)))
