"""`nomen convert`"""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from nomen.cli.options import (
    encoding_option,
    files_named_by,
    from_option,
    inputs_argument,
    link_option,
    new_tag_option,
    output_options,
    sources,
    text_column_option,
)
from nomen.cli.remix_options import Remix, remix_options
from nomen.core.corrections import checksum_of, is_edited
from nomen.core.document import Document
from nomen.core.nesting import flat, nested
from nomen.core.schemes import load_scheme, read_scheme
from nomen.core.tags import BUILT_IN, tag_set
from nomen.corpora.conversion import convert
from nomen.corpora.remix import balanced_split
from nomen.formats.linked import Linker
from nomen.formats.overwriting import spare_inputs
from nomen.formats.question import Question
from nomen.storage.files import without_compression
from nomen.text.language import load_language


@click.command("convert")
@inputs_argument
@from_option
@text_column_option
@encoding_option
@output_options
@click.option(
    "--scheme", metavar="NAME_OR_FILE", help="Give a corpus's labels, and drop the entities that it has none for."
)
@new_tag_option
@click.option("--lang", metavar="CODE", help="The text's language, where the input does not say.")
@link_option
@click.option("--gazetteer", "gazetteers", multiple=True, metavar="FILE[=TAG]", help="Link with the ids of this list.")
@remix_options
def command(
    inputs: tuple[Path, ...],
    output: Path | None,
    from_: str | None,
    text_column: str,
    encoding: str,
    to: str | None,
    xsd: bool,
    tei_style: str | None,
    types: tuple[str, ...],
    group_by: str | None,
    within: str | None,
    force: bool,
    scheme: str | None,
    new_tags: tuple[str, ...],
    lang: str | None,
    link: bool,
    gazetteers: tuple[str, ...],
    **remixing: Any,
) -> None:
    """Change the format of tagged files, with no tagging."""
    table = read_scheme(scheme) if scheme else None
    code = load_language(lang).code if lang else ""

    def adapted(documents: Iterable[Document]) -> Iterator[Document]:
        tags = BUILT_IN
        for document in documents:
            document.lang = document.lang or code
            if table:
                is_untouched = bool(document.checksum) and not is_edited(document)
                tags = tags.including(document.new_tags)
                relabelled = map(load_scheme(table, tags).converted, flat(document.entities))
                document.new_tags = tags.new
                document.entities = nested(entity for entity in relabelled if entity.label)
                document.checksum = checksum_of(document) if is_untouched else document.checksum
            yield document

    if not to and output and without_compression(output).suffix.lower() == ".txt":
        to = "text"
    write = partial(
        convert,
        sources(inputs, encoding, text_column, from_),
        from_=from_,
        to=to,
        xsd=xsd,
        tei_style=tei_style,
        annotated=True,
        force=force,
        tags=tag_set(new_tags),
        question=Question.of(types, group_by, within, tag_set(new_tags)),
        linker=Linker(gazetteers, tag_set(new_tags), encoding) if link or gazetteers else None,
    )
    remix = Remix(**remixing)
    parts: list[list[Document]] = []

    def part(index: int, documents: Iterable[Document]) -> Iterable[Document]:
        """The input is read for the first part. A sentence and its lower-cased twin stay in one part."""
        if not parts:
            parts.extend(balanced_split(adapted(remix.sentences(documents)), remix.split, remix.seed))
        return remix.cased(parts[index])

    paths = remix.part_paths(output) if remix.split else []
    for written in (output, *paths):
        spare_inputs(files_named_by({"scheme": scheme, "gazetteers": gazetteers}), written)
    if remix.split:
        for index, path in enumerate(paths):
            write(path, partial(part, index), later_outputs=paths[index + 1 :])
    else:
        write(output, lambda documents: remix.cased(adapted(remix.sentences(documents))))
