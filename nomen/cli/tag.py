"""`nomen tag`"""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from nomen.cli.options import PATH, from_option, inputs_argument, read_inputs, tagging_options
from nomen.errors import NomenError
from nomen.files import whole_file
from nomen.formats import FORMATS, output_format
from nomen.tagger import Tagger


@click.command("tag")
@inputs_argument
@click.option("-o", "--output", type=PATH, help="Write here, and not to standard output.")
@from_option
@click.option(
    "--to",
    type=click.Choice([name for name, format_ in FORMATS.items() if format_.writes]),
    help="The output's format, where its name does not tell. The default is xml.",
)
@tagging_options
def command(inputs: tuple[Path, ...], output: Path | None, from_: str | None, to: str | None, **tagging: Any) -> None:
    """Tag files, or standard input."""
    if output and output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
        raise NomenError("the output would overwrite an input", output)
    documents = Tagger(**tagging).tag_many(read_inputs(inputs, from_))
    with whole_file(output) if output else nullcontext(sys.stdout.buffer) as out:
        (FORMATS[to] if to else output_format(output, FORMATS["text"])).write(documents, out)
