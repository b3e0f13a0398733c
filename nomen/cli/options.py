"""The options and arguments that several commands share."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.choosing import input_format
from nomen.formats.question import UNITS
from nomen.formats.table import FORMATS
from nomen.lists.gazetteer import as_gazetteer
from nomen.storage.encodings import codec_name
from nomen.storage.files import STDIN, Input, named_input
from nomen.tagger import SKIPPABLE

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)
_TYPED_AS_FOLDER = f"{__name__}.folder"

inputs_argument = click.argument("inputs", nargs=-1, type=PATH)
from_option = click.option(
    "--from",
    "from_",
    type=click.Choice([name for name, format_ in FORMATS.items() if format_.reads]),
    help="The input's format, where its name does not tell.",
)
text_column_option = click.option(
    "--text-column", default="", metavar="NAME", help="The text's column in a table, or its field in JSON Lines."
)
new_tag_option = click.option(
    "--new-tag", "new_tags", multiple=True, metavar="TAG", help="Declare a tag of your own, such as LAW or WRK/LAW."
)


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str:
    try:
        return codec_name(name) if name else ""
    except NomenError as error:
        raise click.BadParameter(error.cause) from None


encoding_option = click.option(
    "--encoding", metavar="NAME", callback=_encoding, help="The encoding of text files, in place of nomen's guess."
)


force_option = click.option(
    "--force", is_flag=True, help="Replace a file that is not nomen's own untouched output in the same format."
)


retag_option = click.option(
    "--retag", is_flag=True, help="Replace nomen's earlier tags in documents that a person may have corrected."
)


link_option = click.option(
    "--link", is_flag=True, help="Add base forms, referents, ids and values. The reports that count names imply it."
)


def tagging_options(command: F) -> F:
    """Adds the options whose names and values are those of `Tagger`'s parameters."""
    options = [
        click.option("--lang", metavar="CODE", help="The text's language.  [default: each document's own, or else sv]"),
        click.option("--scheme", metavar="NAME_OR_FILE", help="Use a corpus's labels and span conventions."),
        new_tag_option,
        click.option("--skip", multiple=True, type=click.Choice(SKIPPABLE), help="Leave a stage out."),
        click.option("--gazetteer", "gazetteers", multiple=True, metavar="FILE[=TAG]", help="A name list of your own."),
        click.option("--grammar", "grammars", multiple=True, type=PATH, help="A rule file of your own."),
        encoding_option,
        click.option("--neural", is_flag=True, help="Ask the neural network where the rules are in doubt."),
        click.option("--model", metavar="NAME_OR_FOLDER", help="Ask this network, and not the shipped one."),
        click.option(
            "--handover",
            type=click.IntRange(0, 100),
            metavar="SUPPORT",
            help="Ask the network about names with less support than this. 100 sends every sentence.",
        ),
    ]
    return with_options(command, options)


def files_named_by(options: Mapping[str, Any]) -> list[Path]:
    """The lists, rules, scheme and model that these options make a run read."""
    files = [Path(as_gazetteer(each).path) for each in options.get("gazetteers", ())]
    files += [*options.get("grammars", ()), *map(Path, filter(None, [options.get("scheme")]))]
    return [*files, *Path(options["model"]).glob("*")] if options.get("model") else files


def output_options(command: F) -> F:
    writable = click.Choice([name for name, format_ in FORMATS.items() if format_.writes])
    options = [
        click.option(
            "-o",
            "--output",
            type=click.Path(readable=False),
            callback=_output,
            help="Write to this file, folder or .zip file.",
        ),
        click.option("--to", type=writable, help="The output's format, where its name does not tell."),
        click.option("--xsd", is_flag=True, help="Point the XML at its schema, for an XML editor."),
        click.option(
            "--tei-style",
            type=click.Choice(FORMATS["tei"].styles),
            help='Write names in TEI as <persName type="PRS">, <persName>, <name type> or <rs type>.'
            "  [default: as the file has them]",
        ),
        click.option(
            "--type",
            "--types",
            "types",
            multiple=True,
            metavar="TAG",
            help="Report only these, such as PRS or LOC/PPL.",
        ),
        click.option("--group-by", metavar="FIELD", help="Count for each value of a field, each year, or each folder."),
        click.option("--within", type=click.Choice(UNITS), help="Where two names are a pair.  [default: sentence]"),
        force_option,
    ]
    return with_options(command, options)


def sources(paths: Sequence[Path], encoding: str = "", text_column: str = "", from_: str | None = None) -> list[Input]:
    """The files, those in the folders and the zip files, or else standard input."""
    from nomen.corpora.zipped import files_of

    files = [file for path in paths for file in (_files_in(path) if path.is_dir() else [path])]
    return [each for file in files or [STDIN] for each in files_of(named_input(file, encoding, text_column), from_)]


def read_inputs(
    paths: Sequence[Path], from_: str | None, encoding: str, tags: TagSet, text_column: str = ""
) -> Iterator[Document]:
    for source in sources(paths, encoding, text_column, from_):
        yield from (FORMATS[from_] if from_ else input_format(source)).read_to_tag(source, tags)


def with_options(command: F, options: Sequence[Callable[[F], F]]) -> F:
    for option in reversed(options):
        command = option(command)
    return command


def was_typed_as_folder() -> bool:
    """Whether `-o` ended in a slash, which a Path forgets."""
    return bool(click.get_current_context().meta.get(_TYPED_AS_FOLDER))


def _output(context: click.Context, _: click.Parameter, typed: str | None) -> Path | None:
    context.meta[_TYPED_AS_FOLDER] = typed and typed.endswith(("/", os.sep))
    return None if typed in (None, "-") else Path(typed or "")


def _files_in(folder: Path) -> list[Path]:
    from nomen.corpora.folders import PassedOver, no_file_in, walk

    passed_over = PassedOver()
    if not (files := [file for file, _ in walk(folder, passed_over=passed_over)]):
        raise no_file_in(folder, passed_over)
    if passed_over.count:
        click.echo(f"nomen: {passed_over}", err=True)
    return files
