"""`nomen tag`"""

from pathlib import Path
from typing import Any

import click

from nomen.cli.options import from_option, inputs_argument, output_options, sources, tagging_options
from nomen.conversion import convert
from nomen.tagger import Tagger


@click.command("tag")
@inputs_argument
@from_option
@output_options
@tagging_options
def command(
    inputs: tuple[Path, ...], output: Path | None, from_: str | None, to: str | None, xsd: bool, **tagging: Any
) -> None:
    """Tag files, or standard input."""
    convert(sources(inputs), output, Tagger(**tagging).tag_many, from_=from_, to=to, xsd=xsd)
