"""A comparison's results as tables, which the terminal and the HTML report both show."""

from collections.abc import Iterator
from dataclasses import dataclass

from nomen.core.document import Entity
from nomen.scoring.alignment import CORRECT, OUTCOMES, SPURIOUS, WRONG_BOTH, WRONG_EXTENT, WRONG_TYPE
from nomen.scoring.calibration import BINS
from nomen.scoring.excerpts import Disagreement
from nomen.scoring.score import Score
from nomen.scoring.tally import MEASURES, Tally

NO_NAME = "(none)"


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[list[str]]
    # So many columns at the left hold words. The rest hold figures.
    text_columns: int = 1

    def __str__(self) -> str:
        from tabulate import tabulate

        sides = ["left" if index < self.text_columns else "right" for index in range(len(self.headings))]
        # The headings go in as a row, which gets no extra padding. Parsed as a number, 90.0 would be written 90.
        return tabulate([self.headings, *self.rows], tablefmt="plain", colalign=sides, disable_numparse=True)


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def introduction(tally: Tally) -> Iterator[str]:
    scheme = tally.labelling.scheme
    facts = [f"{tally.documents:,} document{'s' * (tally.documents != 1)}", f"{tally.tokens:,} tokens"]
    yield ", ".join(filter(None, [*facts, f"scheme {scheme.name}" if scheme else "", _tagged_as(tally)]))
    if tally.labelling.by_token:
        yield "The gold marks no names, so its proper nouns are scored against the tokens inside predicted names."
    if tally.left_out:
        yield "Not scored: " + ", ".join(f"{label} ({count:,})" for label, count in tally.left_out.most_common())


def conclusion(tally: Tally) -> Iterator[str]:
    outcomes, (low, high) = tally.outcomes, tally.interval()
    yield ", ".join(f"{outcomes[outcome]:,} {outcome}" for outcome in OUTCOMES if outcomes[outcome])
    if total := tally.same_subtype.total():
        yield f"The subtype is right for {tally.same_subtype[True]:,} of {total:,} correct names."
    if tally.calibration.names:
        yield f"Confidence and precision are {percent(tally.calibration.gap)} points apart on average."
    yield f"Strict F1 {percent(tally.strict.f1)} (95% interval {percent(low)} to {percent(high)})"


def label_table(tally: Tally) -> Table:
    scores = [*tally.by_label().items(), ("all", tally.strict)]
    if by_type := tally.by_type():
        scores.append(("all, by type", by_type))
    rows = [[label, *_figures(s), str(s.gold), str(s.predicted), f"{s.correct:.0f}"] for label, s in scores]
    return Table(["label", "precision", "recall", "F1", "gold", "predicted", "correct"], rows)


def measure_table(tally: Tally) -> Table:
    scores = {name: tally.measure(name) for name in MEASURES}
    rows = [[name, *_figures(score), percent(score.effectiveness)] for name, score in scores.items()]
    return Table(["measure", "precision", "recall", "F1", "effectiveness"], rows)


def source_table(tally: Tally, with_rule: bool) -> Table:
    names = ["stage", "rule"] if with_rule else ["stage"]
    rows = [
        [
            *source[: len(names)],
            str(counts.total()),
            percent(counts[CORRECT] / counts.total()),
            *map(str, (counts[WRONG_TYPE], counts[WRONG_EXTENT], counts[WRONG_BOTH], counts[SPURIOUS])),
        ]
        for source, counts in tally.by_source(with_rule).items()
    ]
    return Table([*names, "hits", "precision", WRONG_TYPE, WRONG_EXTENT, "both wrong", SPURIOUS], rows, len(names))


def confidence_table(tally: Tally) -> Table:
    rows = [
        [
            f"{n / BINS:.1f} to {(n + 1) / BINS:.1f}",
            str(b.names),
            percent(b.expected / b.names),
            percent(b.right / b.names),
        ]
        for n, b in enumerate(tally.calibration.bins)
        if b.names
    ]
    return Table(["confidence", "names", "mean", "precision"], rows)


def confusion_table(tally: Tally) -> Table:
    labels, counts = [*tally.by_label(), ""], tally.confusion()
    rows = [[gold or NO_NAME, *(str(counts[gold, predicted] or "") for predicted in labels)] for gold in labels]
    return Table(["gold \\ predicted", *(label or NO_NAME for label in labels)], rows)


def inconsistency_table(tally: Tally) -> Table:
    rows = [
        [text, ", ".join(f"{label} {count}" for label, count in labels.most_common())]
        for text, labels in tally.inconsistent().items()
    ]
    return Table(["string", "labels in the gold"], rows, 2)


def disagreement_line(disagreement: Disagreement) -> str:
    """The gold name in square brackets, or the predicted one in braces where the gold has none."""
    gold, predicted = disagreement.pair
    marked = gold or predicted
    assert marked
    before, name, after = around(disagreement, marked)
    context = f"{before}[{name}]{after}" if gold else f"{before}{{{name}}}{after}"
    found = f"{{{predicted.text}}} {predicted.label} by {predicted.rule or predicted.method}" if predicted else "-"
    cells = (disagreement.pair.outcome, gold.label if gold else "-", found, context)
    return "\t".join(" ".join(cell.split()) for cell in cells)


def around(disagreement: Disagreement, entity: Entity) -> tuple[str, str, str]:
    start, end, text = entity.start - disagreement.offset, entity.end - disagreement.offset, disagreement.context
    return text[:start], text[start:end], text[end:]


def _figures(score: Score) -> list[str]:
    return [percent(score.precision), percent(score.recall), percent(score.f1)]


def _tagged_as(tally: Tally) -> str:
    counts = tally.languages.most_common()
    told = [f"{code} ({count:,})" if len(counts) > 1 else code for code, count in counts]
    return f"tagged as {' and '.join(told)}" if told else ""
