"""The head that answers for a language and scheme, and how its labels and nomen's tags translate."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from nomen.core.evidence import Evidence
from nomen.core.schemes import NOT_NAMES
from nomen.core.tags import USUAL_TAGS, TagSet
from nomen.neural.prediction import Scores
from nomen.neural.senses import Sense, senses_of
from nomen.neural.tasks import NAMES, SUBTYPE, Task


class Convention:
    def __init__(self, task: Task, subtype: Task, tags: TagSet) -> None:
        self.task, self._subtypes = task, subtype.numbers
        self.senses = [senses_of(label, task.scheme, tags) for label in task.labels]
        self.labels_for = cache(self._labels_for)

    def _labels_for(self, tag: str, role: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The labels that a tag has, and the other labels of its type."""
        wanted = Sense(tag, role)
        if role not in NOT_NAMES and not any(wanted in senses for senses in self.senses):
            wanted = Sense(tag)
        exact = tuple(number for number, senses in enumerate(self.senses) if wanted in senses)
        kin = (n for n, senses in enumerate(self.senses) if any(_are_kin(sense, wanted) for sense in senses))
        return exact, tuple(number for number in kin if exact and number not in exact)

    def sense(self, label: int, proposed: Iterable[Evidence], subtypes: Scores | None) -> Sense | None:
        """What a name with this label is: by the lists and rules if they say, and else by the network or by default."""
        senses = self.senses[label]
        for evidence in sorted(proposed, key=lambda evidence: (-evidence.strength, evidence.tag)):
            if fitting := [sense for sense in senses if sense.tag == evidence.tag]:
                return next((sense for sense in fitting if sense.role == evidence.role), fitting[0])
        if subtypes is not None and (named := [sense for sense in senses if sense.tag in self._subtypes]):
            sums = subtypes.sum(0)
            return max(named, key=lambda sense: sums[self._subtypes[sense.tag]])
        types = {sense.type for sense in senses if not sense.role}
        if len(types) > 1:
            # A label such as MISC, which also covers words that are no names.
            return None
        return max(
            senses,
            key=lambda sense: (not sense.role, sense.tag == USUAL_TAGS.get(sense.type, sense.type)),
            default=None,
        )


def convention_for(tasks: Mapping[str, Task], lang: str, scheme: str, tags: TagSet) -> Convention | None:
    """The scheme's own head if the model has one for the language, and else the one that follows nomen's guidelines."""
    heads: Sequence[Task] = [task for task in tasks.values() if tells_types(task, tags)]
    own = [task for task in heads if scheme and task.scheme == scheme and lang in (task.languages or (lang,))]
    # A head that a user has added comes after the shipped one of the same scheme.
    chosen = [*own[::-1], *(task for task in heads if task.name == NAMES.name), *heads]
    return Convention(chosen[0], tasks.get(SUBTYPE.name, SUBTYPE), tags) if chosen else None


def tells_types(task: Task, tags: TagSet) -> bool:
    return task.kind == "names" and any(senses_of(label, task.scheme, tags) for label in task.labels)


def _are_kin(one: Sense, other: Sense) -> bool:
    return one.type == other.type and (one.role in NOT_NAMES) == (other.role in NOT_NAMES)
