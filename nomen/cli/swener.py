"""`nomen-swener`"""

import sys
from typing import Any

import click

from nomen.cli import run
from nomen.cli.options import tagging_options
from nomen.formats.xml.swener import tag_lines
from nomen.storage.files import Input
from nomen.tagger import Tagger
from nomen.text.language import DEFAULT_LANGUAGE


@click.command("nomen-swener", context_settings={"help_option_names": ["-h", "--help"]})
@tagging_options
def command(lang: str | None, **tagging: Any) -> None:
    """Stand in for hfst-swener in Sparv: tag standard input, which is XML-escaped, tokenised and a sentence a line."""
    tagger = Tagger(lang or DEFAULT_LANGUAGE, **tagging)
    sys.stdout.buffer.write(tag_lines(Input(encoding=tagging["encoding"]).text(), tagger.tag).encode())


def main() -> None:
    run(command, "nomen-swener")
