"""A comparison as one page that needs nothing else: the tables, and every disagreement with filters."""

from collections.abc import Iterable, Iterator
from importlib.resources import files

from nomen.core.document import Entity
from nomen.formats.rendering import escaped, page_opening
from nomen.scoring import html_tables, tables
from nomen.scoring.alignment import OUTCOMES
from nomen.scoring.excerpts import MENTIONS_KEPT, Disagreement
from nomen.scoring.label_colours import LabelColours
from nomen.scoring.tally import Tally

_HINT = "A click on a heading sorts its table. A link shows the places in the text."


def report(tally: Tally, title: str) -> Iterator[str]:
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("report.css", "report.js"))
    *counts, f1 = tables.conclusion(tally)
    own_labels = (label for labels in tally.inconsistent().values() for label in labels)
    colours = LabelColours([*tally.by_label(), *own_labels], tally.labelling.tags)
    yield page_opening(title, style + colours.style(), tally.labelling.tags)
    yield f'<h1>{escaped(title)}</h1>\n<p class="result">{f1}</p>\n'
    yield "<p>" + "<br>".join(map(escaped, [*tables.introduction(tally), *counts])) + "</p>\n"
    yield f'<p class="faint">{_HINT}</p>\n<div class="tables">\n'
    yield from html_tables.sections(tally, colours)
    yield '</div>\n<div id="places" tabindex="-1">\n<div id="disagreements"><h2>Disagreements</h2>\n'
    yield _filters(tally)
    yield '<p id="none" class="faint" hidden>No disagreements to show.</p><div id="list">\n'
    yield from (_disagreement(found, colours) for found in tally.disagreements)
    yield "</div></div>\n"
    yield from _gold_mentions(tally, colours)
    yield f"</div>\n<script>{script}</script>\n"


def _filters(tally: Tally) -> str:
    outcomes, labels = tally.outcomes, list(tally.by_label())
    boxes = "".join(
        f'<label><input type="checkbox" value="{outcome}" checked> {outcome} ({outcomes[outcome]:,})</label>'
        for outcome in OUTCOMES[1:]
    )
    choices = [
        _choice("label", labels, "either side"),
        _choice("gold", [*labels, tables.NO_NAME]),
        _choice("predicted", [*labels, tables.NO_NAME]),
        _choice("stage", sorted({stage for stage, _, _ in tally.rules})),
        _choice("rule", sorted({rule for _, rule, _ in tally.rules if rule})),
    ]
    search = '<label>text <input type="search" name="text"></label><button type="reset">Show all</button>'
    second = f'{"".join(choices)}{search}<output name="count"></output>'
    return f'<form id="filters" autocomplete="off"><p>{boxes}</p><p>{second}</p></form>\n'


def _choice(name: str, values: Iterable[str], wording: str = "") -> str:
    options = "".join(f'<option value="{escaped(value)}">{escaped(value)}</option>' for value in values)
    return f'<label>{wording or name} <select name="{name}"><option value="">any</option>{options}</select></label>'


def _disagreement(found: Disagreement, colours: LabelColours) -> str:
    gold, predicted = found.pair
    data = {
        "outcome": found.pair.outcome,
        "gold": gold.label if gold else tables.NO_NAME,
        "predicted": predicted.label if predicted else tables.NO_NAME,
        "stage": predicted.method if predicted else "",
        "rule": predicted.rule if predicted else "",
    }
    attributes = "".join(f' data-{name}="{escaped(value)}"' for name, value in data.items())
    sides = _side("gold", found, gold, colours) + _side("predicted", found, predicted, colours)
    return f"<article{attributes}><header><b>{data['outcome']}</b> {_about(found)}</header>{sides}</article>\n"


def _gold_mentions(tally: Tally, colours: LabelColours) -> Iterator[str]:
    """For each string that the gold labels in several ways, its mentions, with the rarest label first."""
    for string, labels in tally.inconsistent().items():
        yield f'<template data-string="{escaped(string)}"><h2>“{escaped(string)}” in the gold</h2>'
        yield '<p><a href="#all">Show the disagreements instead</a></p>\n'
        for label, count in reversed(labels.most_common()):
            first = f", of which the first {MENTIONS_KEPT}" * (count > MENTIONS_KEPT)
            yield f"<h3>{colours.mark(label)} {count:,} mention{'s' * (count > 1)}{first}</h3>\n"
            for found in tally.gold_strings.mentions[string, label]:
                gold, predicted = found.pair
                theirs = _side("predicted", found, predicted, colours) if predicted else ""
                sides = _side("gold", found, gold, colours) + theirs
                yield f"<article><header>{_about(found)}</header>{sides}</article>\n"
        yield "</template>\n"
    yield '<div id="mentions"></div>\n'


def _about(found: Disagreement) -> str:
    rule = found.pair.predicted.rule if found.pair.predicted else ""
    return escaped(" · ".join(filter(None, (f"{found.document}, character {found.pair.start}", rule))))


def _side(name: str, found: Disagreement, entity: Entity | None, colours: LabelColours) -> str:
    before, marked, after = tables.around(found, entity) if entity else (found.context, "", "")
    mark = colours.mark(entity.label, marked) if entity else ""
    return f'<p data-side="{name}"><span>{escaped(before)}{mark}{escaped(after)}</span></p>'
