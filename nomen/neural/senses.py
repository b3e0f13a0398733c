"""What a label can stand for among nomen's tags. A corpus's label often leaves several open."""

from functools import cache
from typing import NamedTuple

from nomen.core.document import Entity
from nomen.core.labels import is_known_label, meaning_of
from nomen.core.schemes import NOT_NAMES, Scheme, load_scheme
from nomen.core.tags import BUILT_IN, TAGS, TagSet, covers, is_name_type, type_of
from nomen.neural.tasks import SUBTYPE

_ACTING = "ORG"
_MISCELLANEOUS = ("EVN", "OBJ", "WRK")


class Sense(NamedTuple):
    tag: str
    role: str = ""

    @property
    def type(self) -> str:
        return type_of(self.tag)

    @property
    def own_label(self) -> str:
        """Its label in the task that follows nomen's guidelines. It is empty where those see no name."""
        if self.role in NOT_NAMES or not is_name_type(self.type):
            return ""
        return f"{self.type} as {self.role}" if self.role and self.type == "LOC" else self.type

    def as_entity(self) -> Entity:
        return Entity(0, 0, "", self.type, self.tag.partition("/")[2], role=self.role)


_SENSES = (
    *map(Sense, sorted(TAGS)),
    Sense("LOC/PPL", _ACTING),
    *(Sense(tag, role) for tag in SUBTYPE.labels for role in NOT_NAMES),
)


@cache
def senses_of(label: str, scheme: Scheme | str = "", tags: TagSet = BUILT_IN) -> tuple[Sense, ...]:
    """With a scheme, the empty label gives the senses that its corpus leaves unmarked."""
    senses = (*_SENSES, *map(Sense, tags.own))
    if scheme:
        table = load_scheme(scheme, tags)
        label = table.renamed.get(label, label)
        return tuple(sense for sense in senses if table.label(sense.as_entity()) == label)
    stem, _, role = label.partition(" as ")
    # KBLab's models have labels such as "LOC/ORG", for a name that could be either.
    stem = stem if is_known_label(stem) or tags.own_tag(stem) else stem.partition("/")[0]
    type_, subtype, implied_role = meaning_of(stem, tags)
    if not type_:
        is_miscellaneous = is_known_label(stem) and not implied_role
        return tuple(Sense(tag) for tag in SUBTYPE.labels if is_miscellaneous and tag.startswith(_MISCELLANEOUS))
    told = f"{type_}/{subtype}" if subtype else type_
    return tuple(s for s in senses if covers(told, s.tag) and s.role == (role or implied_role))
