"""The counts of one comparison, gathered a document at a time."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace

from nomen.core.document import Document, Entity
from nomen.core.labels import meaning_of
from nomen.core.schemes import NOT_NAMES
from nomen.scoring.alignment import CORRECT, MISSED, SPURIOUS, WRONG_BOTH, WRONG_EXTENT, WRONG_TYPE, Pair, align
from nomen.scoring.bootstrap import Counts, f1_interval
from nomen.scoring.calibration import Calibration
from nomen.scoring.excerpts import Disagreement, GoldStrings, disagreement, trimmed
from nomen.scoring.labelling import Labelling
from nomen.scoring.proper_names import proper_name_tokens, tokens_in_names
from nomen.scoring.score import Score

# The credit that each measure gives to an outcome.
MEASURES: dict[str, dict[str, float]] = {
    "strict": {CORRECT: 1},
    "detection": {CORRECT: 1, WRONG_TYPE: 1, WRONG_EXTENT: 1, WRONG_BOTH: 1},
    "attribute": {CORRECT: 1, WRONG_EXTENT: 1},
    "extent": {CORRECT: 1, WRONG_TYPE: 1},
    "MUC": {CORRECT: 1, WRONG_TYPE: 0.5, WRONG_EXTENT: 0.5},
}
# With fewer documents than this, the bootstrap draws lines.
_ENOUGH_DOCUMENTS = 10


class Tally:
    def __init__(self, labelling: Labelling) -> None:
        self.labelling = labelling
        # By gold label, predicted label and outcome.
        self.pairs: Counter[tuple[str, str, str]] = Counter()
        # By stage, rule and outcome.
        self.rules: Counter[tuple[str, str, str]] = Counter()
        # The gold's labels that are not scored.
        self.left_out: Counter[str] = Counter()
        # Of the correct names that have a subtype on both sides, whether it is the same.
        self.same_subtype: Counter[bool] = Counter()
        self.calibration = Calibration()
        self.disagreements: list[Disagreement] = []
        self.gold_strings = GoldStrings()
        self.documents = self.tokens = 0
        # How many documents were tagged as each language, where nomen did it.
        self.languages: Counter[str] = Counter()
        self._by_document: list[Counts] = []
        self._by_line: list[Counts] = []

    def add(self, gold: Document, predicted: list[Entity]) -> None:
        if self.labelling.by_token:
            pairs = align(proper_name_tokens(gold), tokens_in_names(gold, predicted))
        else:
            self.left_out.update(e.label or e.type for e in gold.entities if not self.labelling.label(e))
            if excused := {(e.start, e.end) for e in gold.entities if self.labelling.leaves_out(e)}:
                predicted = [entity for entity in predicted if (entity.start, entity.end) not in excused]
            pairs = align(self._labelled(gold.entities), self._labelled(predicted))
        self.documents += 1
        self.tokens += sum(map(len, gold.sentences)) if gold.sentences else len(gold.text.split())
        for pair in pairs:
            self._count(pair, gold)
            if pair.predicted and not self.labelling.by_token:
                self.calibration.add(pair.predicted.confidence, pair.outcome == CORRECT)
        self.gold_strings.add(gold, pairs)
        self._keep_for_bootstrap(gold, pairs)

    def measure(self, name: str) -> Score:
        credit, outcomes = MEASURES[name], self.outcomes
        correct = sum(credit.get(outcome, 0) * count for outcome, count in outcomes.items())
        return Score(correct, outcomes.total() - outcomes[MISSED], outcomes.total() - outcomes[SPURIOUS])

    @property
    def strict(self) -> Score:
        return self.measure("strict")

    @property
    def outcomes(self) -> Counter[str]:
        return self._totals(lambda _gold, _predicted, outcome: outcome)

    def by_type(self) -> Score | None:
        """Strict scores with labels of one type as one, such as SUC's person and myth. None if that changes nothing."""
        meanings = {label: meaning_of(label, self.labelling.tags) for label in self.labelling.scored}
        types = {label: type_ for label, (type_, _, role) in meanings.items() if type_ and role not in NOT_NAMES}
        if len(types) < len(meanings) or len(set(types.values())) == len(types) or self.labelling.is_open:
            return None
        same = sum(n for (a, b, outcome), n in self.pairs.items() if outcome == WRONG_TYPE and types[a] == types[b])
        return replace(self.strict, correct=self.strict.correct + same)

    def by_label(self) -> dict[str, Score]:
        gold = self._totals(lambda label, _predicted, _outcome: label)
        predicted = self._totals(lambda _gold, label, _outcome: label)
        labels = dict.fromkeys([*self.labelling.scored, *sorted(gold | predicted)])
        scores = {label: Score(self.pairs[label, label, CORRECT], predicted[label], gold[label]) for label in labels}
        return {label: score for label, score in scores.items() if label and (score.gold or score.predicted)}

    def confusion(self) -> Counter[tuple[str, str]]:
        """Overlapping names by gold and predicted label. An empty label is no name."""
        counts: Counter[tuple[str, str]] = Counter()
        for (gold, predicted, _), count in self.pairs.items():
            counts[gold, predicted] += count
        return counts

    def by_source(self, with_rule: bool) -> dict[tuple[str, str], Counter[str]]:
        """The outcomes of each stage, or of each stage and rule, the busiest first."""
        sources: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for (stage, rule, outcome), count in self.rules.items():
            sources[stage, rule if with_rule else ""][outcome] += count
        return dict(sorted(sources.items(), key=lambda item: (-item[1].total(), item[0])))

    def inconsistent(self) -> dict[str, Counter[str]]:
        """The strings that the gold labels in several ways, those with most exceptions first."""
        varying = [(text, labels) for text, labels in self.gold_strings.counts.items() if len(labels) > 1]
        return dict(sorted(varying, key=lambda item: (max(item[1].values()) - item[1].total(), item[0])))

    def interval(self) -> tuple[float, float]:
        """The 95% bootstrap interval of strict F1."""
        return f1_interval(self._by_document if len(self._by_document) >= _ENOUGH_DOCUMENTS else self._by_line)

    def _labelled(self, entities: list[Entity]) -> list[Entity]:
        return [trimmed(entity, label) for entity in entities if (label := self.labelling.label(entity))]

    def _count(self, pair: Pair, document: Document) -> None:
        (gold, predicted), outcome = pair, pair.outcome
        self.pairs[gold.label if gold else "", predicted.label if predicted else "", outcome] += 1
        if predicted:
            self.rules[predicted.method, predicted.rule, outcome] += 1
        if outcome != CORRECT:
            self.disagreements.append(disagreement(document, pair))
        elif gold and predicted and gold.subtype and predicted.subtype and gold.label == gold.type:
            self.same_subtype[gold.subtype == predicted.subtype] += 1

    def _keep_for_bootstrap(self, document: Document, pairs: list[Pair]) -> None:
        if not pairs:
            return
        self._by_document.append(_counts(pairs))
        if len(self._by_document) < _ENOUGH_DOCUMENTS:
            line_ends = [index for index, character in enumerate(document.text) if character == "\n"]
            lines = defaultdict(list)
            for pair in pairs:
                lines[bisect_right(line_ends, pair.start)].append(pair)
            self._by_line += map(_counts, lines.values())

    def _totals(self, key: Callable[[str, str, str], str]) -> Counter[str]:
        totals: Counter[str] = Counter()
        for row, count in self.pairs.items():
            totals[key(*row)] += count
        return totals


def _counts(pairs: list[Pair]) -> Counts:
    return sum(pair.outcome == CORRECT for pair in pairs), sum(bool(entity) for pair in pairs for entity in pair)
