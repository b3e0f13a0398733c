"""The report's tables. A link in one holds the filters that show the rows behind its cell."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import urlencode

from nomen.formats.rendering import escaped
from nomen.scoring import tables
from nomen.scoring.label_colours import LabelColours
from nomen.scoring.tally import Tally

# Gives the HTML of a cell, from its row and the number of its column.
Cell = Callable[[list[str], int], str]


def sections(tally: Tally, colours: LabelColours) -> Iterator[str]:
    labels, confusion = tables.label_table(tally), tables.confusion_table(tally)

    def label(row: list[str], column: int) -> str:
        return _plain(row, column) if column else _link(colours.mark(row[0]), label=row[0])

    def confused(row: list[str], column: int) -> str:
        if not (column and row[column]):
            return _plain(row, column)
        gold, predicted = row[0], confusion.headings[column]
        return _link(row[column], "agrees" * (gold == predicted), gold=gold, predicted=predicted)

    def stage(row: list[str], column: int) -> str:
        return _plain(row, column) if column else _link(escaped(row[0]), stage=row[0])

    def rule(row: list[str], column: int) -> str:
        return _link(escaped(row[1]), stage=row[0], rule=row[1]) if column == 1 and row[1] else _plain(row, column)

    def string(row: list[str], column: int) -> str:
        return _plain(row, column) if column else _link(escaped(row[0]), string=row[0])

    yield _section("labels", "Labels", labels, label, totals=len(labels.rows) - len(tally.by_label()))
    yield _section("measures", "Measures", tables.measure_table(tally))
    yield _section("confidence", "How well the confidences hold", tables.confidence_table(tally))
    yield _section("confusion", "Confusion, among names that overlap", confusion, confused)
    yield _section("stages", "Stages", _with_errors(tables.source_table(tally, with_rule=False)), stage)
    yield _section("rules", "Rules and lists", _with_errors(tables.source_table(tally, with_rule=True)), rule)
    heading = "Strings that the gold labels in several ways"
    yield _section("inconsistent", heading, tables.inconsistency_table(tally), string)


def _with_errors(table: tables.Table) -> tables.Table:
    """The kinds of error follow the hits and the precision. Their sum is what finds the worst rule."""
    first = table.text_columns + 2
    rows = [[*row[:first], str(sum(map(int, row[first:]))), *row[first:]] for row in table.rows]
    return replace(table, headings=[*table.headings[:first], "errors", *table.headings[first:]], rows=rows)


def _plain(row: list[str], column: int) -> str:
    return escaped(row[column])


def _link(content: str, class_: str = "", **filters: str) -> str:
    address = escaped(urlencode(filters, errors="replace"))
    return f'<a href="#{address}"{class_ and f" class={class_}"}>{content}</a>'


def _section(id_: str, heading: str, table: tables.Table, cell: Cell = _plain, totals: int = 0) -> str:
    """The last `totals` rows stay last when the table is sorted."""

    def line(row: list[str], tag: str, content: Cell) -> str:
        kinds = ["" if column < table.text_columns else ' class="n"' for column in range(len(row))]
        return "<tr>" + "".join(f"<{tag}{kind}>{content(row, n)}</{tag}>" for n, kind in enumerate(kinds)) + "</tr>\n"

    if not table.rows:
        return ""
    count = len(table.rows) - totals
    head = line(table.headings, "th", lambda row, column: f"<button>{escaped(row[column])}</button>")
    body = "".join(line(row, "td", cell) for row in table.rows[:count])
    foot = "".join(line(row, "td", _plain) for row in table.rows[count:])
    content = f"<table><thead>{head}</thead><tbody>{body}</tbody><tfoot>{foot}</tfoot></table>"
    return f'<section id="{id_}"><h2>{heading}</h2><div class="scrolls">{content}</div></section>\n'
