"""The options and arguments that several commands share."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from nomen.document import Document
from nomen.files import Input
from nomen.formats import FORMATS, input_format
from nomen.tagger import SKIPPABLE

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)

inputs_argument = click.argument("inputs", nargs=-1, type=PATH)
from_option = click.option(
    "--from",
    "from_",
    type=click.Choice([name for name, format_ in FORMATS.items() if format_.reads]),
    help="The input's format, where its name does not tell.",
)


def tagging_options(command: F) -> F:
    """Adds the options whose names and values are those of `Tagger`'s parameters."""
    options = [
        click.option("--lang", default="sv", show_default=True, metavar="CODE", help="The text's language."),
        click.option("--scheme", metavar="NAME", help="Use a corpus's labels and span conventions."),
        click.option("--skip", multiple=True, type=click.Choice(SKIPPABLE), help="Leave a stage out."),
        click.option("--gazetteer", "gazetteers", multiple=True, metavar="FILE[=TAG]", help="A name list of your own."),
        click.option("--grammar", "grammars", multiple=True, type=PATH, help="A rule file of your own."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def read_inputs(paths: Sequence[Path], from_: str | None) -> Iterator[Document]:
    for path in paths or [Path("-")]:
        source = Input(None if path == Path("-") else path)
        yield from (FORMATS[from_] if from_ else input_format(source)).read(source)
