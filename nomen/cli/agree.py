"""`nomen agree`"""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, tee
from pathlib import Path
from typing import Any

import click

from nomen.cli.options import PATH, encoding_option, from_option, new_tag_option
from nomen.core.document import Document
from nomen.core.schemes import load_scheme
from nomen.core.tags import tag_set
from nomen.corpora import corpus_files, read_corpus, with_entities_from
from nomen.corpora.unchecked import in_step
from nomen.errors import NomenError
from nomen.formats.columns.conll_layout import name_columns
from nomen.formats.columns.token_table import TokenTable
from nomen.formats.project_layout import is_project_zip
from nomen.formats.rendering import printable
from nomen.formats.standoff.inception import by_annotator
from nomen.scoring.agreement import Agreement, Annotated, agreements
from nomen.scoring.same_text import TextsDiffer, carried_over
from nomen.scoring.tables import Table, percent
from nomen.storage.files import Input, named_input

Read = Callable[[Path], Iterator[Document]]

_SAME_OPENING = 200


@click.command("agree")
@click.argument("inputs", nargs=-1, required=True, type=PATH)
@from_option
@encoding_option
@click.option("--columns", metavar="A,B", help="The annotators' columns, by name or by number from 1.")
@click.option("--scheme", metavar="NAME_OR_FILE", help="Bring the labels to this scheme's first.")
@new_tag_option
@click.option("--by", type=click.Choice(["label"]), help="Add the F1 of each label.")
@click.option("--json", "json_", is_flag=True, help="Write the results as JSON.")
def command(
    inputs: tuple[Path, ...],
    from_: str | None,
    encoding: str,
    columns: str | None,
    scheme: str | None,
    new_tags: tuple[str, ...],
    by: str | None,
    json_: bool,
) -> None:
    """Measure the agreement between annotators.

    Give an INCEpTION project, a file or folder for each annotator, or files with a column of tags for each.
    """
    if projects := _projects(inputs, encoding):
        texts: Iterator[Annotated] = chain.from_iterable(by_annotator(each, tag_set(new_tags)) for each in projects)
        if not (opening := next(texts, None)):
            raise NomenError("no document has been annotated by more than one person", inputs[0])
        first, texts = [opening[0]], chain([opening], texts)
    else:
        read = in_step(inputs, partial(read_corpus, format_=from_, encoding=encoding, new_tags=new_tags))
        first = [next(read(path), Document("")) for path in inputs if str(path) != "-"]
        in_columns = columns or len(inputs) == 1 or (not _is_same_text(first) and len(_tag_columns(first[:1])) > 1)
        texts = _by_column(inputs, read, columns) if in_columns else _by_file(inputs, read)
    tags = tag_set([*new_tags, *(tag for document in first for tag in document.new_tags)])
    pairs = agreements(texts, load_scheme(scheme, tags) if scheme else None)
    if not pairs:
        raise NomenError("no text to compare", inputs[0])
    for names, pair in pairs.items():
        if not scheme and pair.same_spans > 1 and not pair.first & pair.second:
            examples = " and ".join(next(iter(labels)) for labels in (pair.first, pair.second))
            raise NomenError(f"{' and '.join(names)} share no label ({examples}); choose common ones with --scheme")
    if json_:
        click.echo(
            json.dumps({"version": 1, "pairs": [_record(names, pair) for names, pair in pairs.items()]}, indent=1)
        )
        return
    headings = ["annotators", "tokens", "names", "raw", "kappa", "untyped F1", "typed F1"]
    shown = [Table(headings, [_row(names, pair) for names, pair in pairs.items()])]
    for names, pair in pairs.items() if by else ():
        rows = [[label, str(s.gold), str(s.predicted), percent(s.f1)] for label, s in pair.by_label().items()]
        shown.append(Table(["label", *names, "F1"], rows))
    click.echo(printable("\n\n".join(map(str, shown))))


def _projects(paths: Sequence[Path], encoding: str) -> list[Input]:
    """The input, if it is one INCEpTION project. Several are compared as any files are."""
    if len(paths) > 1 or not (paths[0].is_file() or paths[0].is_dir()):
        return []
    sources = [named_input(file, encoding) for file in corpus_files(paths[0])]
    return sources if all(source.is_folder or is_project_zip(source.head()) for source in sources) else []


def _is_same_text(documents: list[Document]) -> bool:
    openings = ["".join(document.text.split())[:_SAME_OPENING] for document in documents]
    return len(openings) > 1 and all(a.startswith(b) or b.startswith(a) for a in openings for b in openings[:1])


def _by_file(paths: Sequence[Path], read: Read) -> Iterator[Annotated]:
    documents, *copies = tee(read(paths[0]), len(paths))
    names = [str(path) if paths.count(path) == 1 else f"{path} ({n})" for n, path in enumerate(paths, 1)]
    others = [carried_over(copy, read(path)) for copy, path in zip(copies, paths[1:], strict=True)]
    while True:
        document, entities = next(documents, None), []
        for path, other in zip(paths[1:], others, strict=True):
            try:
                entities.append(next(other, (document, []))[1])
            except TextsDiffer as error:
                raise NomenError(error.cause, path) from None
        if document is None:
            return
        yield document, dict(zip(names, [document.entities, *entities], strict=True))


def _by_column(paths: Sequence[Path], read: Read, columns: str | None) -> Iterator[Annotated]:
    for path in chain.from_iterable(map(corpus_files, paths)):
        documents = list(read(path))
        chosen = columns.replace(",", " ").split() if columns else _tag_columns(documents)
        if len(set(chosen)) < 2:
            raise NomenError("needs two columns of tags, or a second annotator's file of the same text", path)
        for document in documents:
            yield document, {f"column {name}": with_entities_from(document, name).entities for name in chosen}


def _tag_columns(documents: list[Document]) -> list[str]:
    tables = [document.original for document in documents if isinstance(document.original, TokenTable)]
    rows = [row for table in tables for sentence in table.sentences for row in sentence.rows]
    return (
        [tables[0].layout.columns[index] for index in name_columns(rows, len(tables[0].layout.columns))] if rows else []
    )


def _row(names: tuple[str, str], pair: Agreement) -> list[str]:
    return [
        " and ".join(names),
        str(pair.tags.total()),
        f"{pair.first.total()}/{pair.second.total()}",
        percent(pair.raw),
        "-" if pair.kappa is None else f"{pair.kappa:.3f}",
        percent(pair.untyped.f1),
        percent(pair.typed.f1),
    ]


def _record(names: tuple[str, str], pair: Agreement) -> dict[str, Any]:
    return {
        "annotators": names,
        "tokens": pair.tags.total(),
        "names": [pair.first.total(), pair.second.total()],
        "raw": pair.raw,
        "kappa": pair.kappa,
        "untyped_f1": pair.untyped.f1,
        "typed_f1": pair.typed.f1,
        "labels": {label: score.f1 for label, score in pair.by_label().items()},
    }
