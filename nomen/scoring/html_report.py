"""A comparison as one page that needs nothing else: the tables, and every disagreement with filters."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files

from nomen.core.document import Entity
from nomen.formats.rendering import escaped, marked_html, page_opening
from nomen.scoring import tables
from nomen.scoring.alignment import OUTCOMES
from nomen.scoring.tally import Disagreement, Tally


def report(tally: Tally, title: str) -> Iterator[str]:
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("report.css", "report.js"))
    *counts, f1 = tables.conclusion(tally)
    yield page_opening(title, style, tally.labelling.tags)
    yield f'<h1>{escaped(title)}</h1>\n<p class="result">{f1}</p>\n'
    yield "<p>" + "<br>".join(map(escaped, [*tables.introduction(tally), *counts])) + "</p>\n"
    yield '<div class="tables">\n'
    yield _section("labels", "Labels", tables.label_table(tally))
    yield _section("measures", "Measures", tables.measure_table(tally))
    if tally.calibration.names:
        yield _section("confidence", "How well the confidences hold", tables.confidence_table(tally))
    yield _section("confusion", "Confusion, among names that overlap", tables.confusion_table(tally))
    yield _section("stages", "Stages", tables.source_table(tally, with_rule=False))
    yield _section("rules", "Rules and lists", tables.source_table(tally, with_rule=True))
    yield _section("inconsistent", "Strings that the gold labels in several ways", tables.inconsistency_table(tally))
    yield '</div>\n<h2 id="disagreements">Disagreements</h2>\n'
    yield _filters(tally)
    yield '<div id="list">\n'
    yield from map(_disagreement, tally.disagreements)
    yield f"</div>\n<script>{script}</script>\n"


def _section(id_: str, heading: str, table: tables.Table) -> str:
    def row(cells: list[str], tag: str) -> str:
        kinds = ["" if index < table.text_columns else ' class="n"' for index in range(len(cells))]
        return (
            "<tr>" + "".join(f"<{tag}{k}>{escaped(c)}</{tag}>" for k, c in zip(kinds, cells, strict=True)) + "</tr>\n"
        )

    if not table.rows:
        return ""
    body = "".join(row(cells, "td") for cells in table.rows)
    content = f"<table><thead>{row(table.headings, 'th')}</thead><tbody>{body}</tbody></table>"
    return f'<section id="{id_}"><h2>{heading}</h2><div class="scrolls">{content}</div></section>\n'


def _filters(tally: Tally) -> str:
    outcomes, labels = tally.outcomes, [*tally.by_label(), tables.NO_NAME]
    boxes = "".join(
        f'<label><input type="checkbox" value="{outcome}" checked> {outcome} ({outcomes[outcome]:,})</label>'
        for outcome in OUTCOMES[1:]
    )
    rules = sorted({rule for _, rule, _ in tally.rules if rule})
    choices = _choice("gold", labels) + _choice("predicted", labels) + _choice("rule", rules)
    search = '<label>text <input type="search" name="text"></label><button type="reset">Show all</button>'
    return f'<form id="filters"><p>{boxes}</p><p>{choices}{search}<output name="count"></output></p></form>\n'


def _choice(name: str, values: Iterable[str]) -> str:
    options = "".join(f'<option value="{escaped(value)}">{escaped(value)}</option>' for value in values)
    return f'<label>{name} <select name="{name}"><option value="">any</option>{options}</select></label>'


def _disagreement(found: Disagreement) -> str:
    gold, predicted = found.pair
    data = {
        "outcome": found.pair.outcome,
        "gold": gold.label if gold else tables.NO_NAME,
        "predicted": predicted.label if predicted else tables.NO_NAME,
        "rule": predicted.rule if predicted else "",
    }
    attributes = "".join(f' data-{name}="{escaped(value)}"' for name, value in data.items())
    about = " · ".join(filter(None, (f"{found.document}, character {found.pair.start}", data["rule"])))
    sides = _side("gold", found, gold) + _side("predicted", found, predicted)
    return f"<article{attributes}><header><b>{data['outcome']}</b> {escaped(about)}</header>{sides}</article>\n"


def _side(name: str, found: Disagreement, entity: Entity | None) -> str:
    marked = [replace(entity, start=entity.start - found.offset, end=entity.end - found.offset)] if entity else []
    return f'<p data-side="{name}"><span>{marked_html(found.context, marked)}</span></p>'
