"""The head that answers for a language and scheme, and how its labels translate to nomen's tags."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import exp

from nomen.core.tags import USUAL_TAGS, TagSet
from nomen.engine.decision.weights import FIRST, column_of
from nomen.neural.prediction import Scores
from nomen.neural.senses import Sense, senses_of
from nomen.neural.tasks import NAMES, SUBTYPE, Task

# A smaller probability tells no more than this one.
FAINT = 0.001
# Where nothing tells a type's subtypes apart, each of the others gets this beside the usual one's 1.
_UNUSUAL = 0.05


class Convention:
    def __init__(self, task: Task, subtype: Task, tags: TagSet) -> None:
        self.task, self._subtypes = task, subtype.numbers
        # For each label, its senses by type.
        self._senses: list[dict[str, list[Sense]]] = [defaultdict(list) for _ in task.labels]
        for label, by_type in zip(task.labels, self._senses, strict=True):
            for sense in senses_of(label, task.scheme, tags):
                by_type[sense.type].append(sense)
        # The decision's columns that the head can speak of. Of the others, its silence says nothing.
        self.columns = tuple(sorted({column_of(FIRST, type_) for by_type in self._senses for type_ in by_type}))

    def tags_of(self, label: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(sense.tag for senses in self._senses[label].values() for sense in senses))

    def senses(
        self, chances: Scores, subtypes: Scores | None, log_odds: Mapping[str, float], proposed: Collection[str]
    ) -> dict[Sense, float]:
        """Shares out a span's probability of each label. `log_odds` and the `proposed` types are the rules'."""
        likely: dict[str, float] = {}
        if subtypes is not None:
            likely = dict(zip(self._subtypes, subtypes.tolist(), strict=True))

        def weight(sense: Sense) -> float:
            usual = 1 if sense.tag == USUAL_TAGS.get(sense.type, sense.type) else _UNUSUAL
            return likely.get(sense.tag, 0) + FAINT * usual

        def merit(senses: list[Sense]) -> float:
            return sum(map(weight, senses)) * exp(log_odds[column_of(FIRST, senses[0].tag)])

        found: dict[Sense, float] = defaultdict(float)
        for by_type, chance in zip(self._senses, chances.tolist(), strict=True):
            kinds = list(by_type.values()) if chance >= FAINT else []
            if len(kinds) > 1 and not likely:
                # A label such as MISC also covers words that are no names.
                kinds = [senses for senses in kinds if senses[0].type in proposed]
            # A label of several types gives all to one, since the network has no doubt between them to report.
            senses = max(kinds, key=merit, default=[])
            whole = sum(map(weight, senses))
            for sense in senses:
                found[sense] += chance * weight(sense) / whole
        return found


def convention_for(tasks: Mapping[str, Task], lang: str, scheme: str, tags: TagSet) -> Convention | None:
    """The scheme's own head if the model has one for the language, and else the one that follows nomen's guidelines."""
    heads: Sequence[Task] = [task for task in tasks.values() if tells_types(task, tags)]
    own = [task for task in heads if scheme and task.scheme == scheme and lang in (task.languages or (lang,))]
    # A head that a user has added comes after the shipped one of the same scheme.
    chosen = [*own[::-1], *(task for task in heads if task.name == NAMES.name), *heads]
    return Convention(chosen[0], tasks.get(SUBTYPE.name, SUBTYPE), tags) if chosen else None


def tells_types(task: Task, tags: TagSet) -> bool:
    return task.kind == "names" and any(senses_of(label, task.scheme, tags) for label in task.labels)
