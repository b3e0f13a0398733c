"""`nomen eval`"""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from nomen.cli.options import PATH, files_named_by, force_option, from_option, tagging_options
from nomen.core.document import Document
from nomen.core.schemes import SchemeSource, read_scheme
from nomen.corpora import corpus_files, read_corpus, with_entities_from
from nomen.corpora.unchecked import unchecked_texts, without
from nomen.errors import NomenError
from nomen.formats.overwriting import Replacement, spare_inputs
from nomen.formats.rendering import printable
from nomen.formats.states import gold_only, why_no_gold
from nomen.formats.table import FORMATS
from nomen.languages.taggers import Taggers
from nomen.neural import learned_tags
from nomen.scoring import Tally, compare, evaluate, html_report, tables
from nomen.scoring.json_report import as_json
from nomen.scoring.labelling import UnusableGold
from nomen.scoring.same_text import TextsDiffer
from nomen.storage.files import whole_file
from nomen.text.language import language_codes


@click.command("eval")
@click.argument("gold", nargs=-1, required=True, type=PATH)
@from_option
@click.option("--predicted", type=PATH, help="Score this file of the same text, and not nomen.")
@click.option("--column", metavar="NAME", help="The gold's column of tags, by name or by number from 1.")
@click.option("--predicted-column", metavar="NAME", help="Score this column, of the gold or of --predicted.")
@click.option("--labels", metavar="A,B", default="", help="Score only these labels, or these of nomen's types.")
@click.option("--raw", is_flag=True, help="Let nomen make its own tokens and sentences.")
@click.option("--by", multiple=True, type=click.Choice(["rule", "stage"]), help="Add hits and precision of each.")
@click.option("--errors", is_flag=True, help="Add every disagreement in context.")
@click.option("--inconsistent", is_flag=True, help="Add the strings that the gold labels in several ways.")
@click.option("--json", "json_", is_flag=True, help="Write the results as JSON.")
@click.option("--report", type=PATH, help="Also write a web page with every disagreement.")
@force_option
@tagging_options
def command(
    gold: tuple[Path, ...],
    from_: str | None,
    predicted: Path | None,
    column: str | None,
    predicted_column: str | None,
    labels: str,
    raw: bool,
    by: tuple[str, ...],
    errors: bool,
    inconsistent: bool,
    json_: bool,
    report: Path | None,
    force: bool,
    scheme: str | None,
    **tagging: Any,
) -> None:
    """Score nomen, or another tagger's file, against gold files."""
    table = read_scheme(scheme) if scheme else None
    read = partial(_read, new_tags=[*tagging["new_tags"], *learned_tags(tagging["model"])])
    encoding = tagging["encoding"]
    documents, chosen = read(gold, from_, encoding, column), labels.replace(",", " ").split()
    inputs = [path for path in (*gold, predicted) if path]
    spare_inputs(chain(_files_read(inputs), files_named_by(tagging | {"scheme": scheme})), report)
    replacement = Replacement(report, FORMATS["html"], inputs, force=force)
    replacement.check()
    # Opened first, so that a place that cannot be written is known before the work is done.
    with whole_file(report) if report else nullcontext() as page:
        try:
            if predicted or predicted_column:
                paths, format_ = ((predicted,), None) if predicted else (gold, from_)
                skipped = unchecked_texts(gold, lambda file: read((file,), from_, encoding, None, unchecked=True))
                theirs = without(skipped, read(paths, format_, encoding, predicted_column, unchecked=True))
                tally = compare(documents, theirs, scheme=table, labels=chosen)
            else:
                first = list(islice(documents, 1))
                load = partial(_tagger, first[0] if first else Document(""), tagging)
                tally = evaluate(chain(first, documents), load, scheme=table, labels=chosen, raw=raw)
        except UnusableGold as error:
            raise NomenError(why_no_gold(error.cause), gold[0]) from None
        except TextsDiffer as error:
            raise NomenError(error.cause, predicted) from None
        if page:
            scored = predicted.name if predicted else predicted_column or "nomen"
            title = f"{scored} against {', '.join(path.name for path in gold)}"
            page.writelines(part.encode() for part in html_report.report(tally, title))
    replacement.finish()
    if json_:
        text = json.dumps(as_json(tally, errors), ensure_ascii=False, indent=1)
    else:
        text = printable("\n\n".join(filter(None, _sections(tally, by, errors, inconsistent))))
    sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace") + b"\n")


def _tagger(gold: Document, tagging: dict[str, Any], scheme: SchemeSource | None) -> Taggers:
    """A document that does not show its language is in that of its scheme's corpus."""
    settings: dict[str, Any] = tagging | {"new_tags": [*tagging["new_tags"], *gold.new_tags]}
    if scheme and (lang := read_scheme(scheme).lang) in language_codes():
        settings["expected"] = lang
    return Taggers(scheme=scheme, **settings)


def _read(
    paths: tuple[Path, ...],
    from_: str | None,
    encoding: str,
    column: str | None,
    new_tags: list[str],
    unchecked: bool = False,
) -> Iterator[Document]:
    for path in paths:
        documents = read_corpus(path, from_, encoding=encoding, new_tags=new_tags, unchecked=True)
        for document in documents if unchecked else gold_only(documents, str(path)):
            try:
                yield with_entities_from(document, column) if column else document
            except NomenError as error:
                raise NomenError(error.cause, path) from None


def _files_read(paths: list[Path]) -> Iterator[Path]:
    for file in chain.from_iterable(map(corpus_files, paths)):
        yield from (each for format_ in FORMATS.values() for each in format_.files_read(file))


def _sections(tally: Tally, by: tuple[str, ...], errors: bool, inconsistent: bool) -> Iterator[str]:
    if errors:
        yield "\n".join(map(tables.disagreement_line, tally.disagreements))
    if inconsistent:
        yield str(tables.inconsistency_table(tally))
    for source in dict.fromkeys(by):
        yield str(tables.source_table(tally, with_rule=source == "rule"))
    yield "\n".join(tables.introduction(tally))
    yield str(tables.label_table(tally))
    yield str(tables.measure_table(tally))
    if tally.calibration.names:
        yield str(tables.confidence_table(tally))
    yield "\n".join(tables.conclusion(tally))
