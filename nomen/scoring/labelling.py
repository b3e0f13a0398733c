"""Which labels are scored, as the first documents of the gold tell."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from nomen.core.document import Document, Entity
from nomen.core.labels import meaning_of
from nomen.core.schemes import NOT_NAMES, Scheme, SchemeSource, load_scheme, scheme_for
from nomen.core.tags import BUILT_IN, NAME_TYPES, TagSet, tag_set
from nomen.errors import NomenError
from nomen.formats.columns.token_table import TokenTable
from nomen.scoring.proper_names import PROPER_NAME, proper_name_tokens

_HEAD_NAMES = 5000
_HEAD_CHARACTERS = 3_000_000
# Gold that has this many names, and no event, object or work among them, does not mark those.
_ENOUGH_NAMES = 100
_COMMON_TYPES = frozenset(["PRS", "LOC", "ORG"])


class UnusableGold(NomenError):
    pass


@dataclass(frozen=True)
class Labelling:
    scheme: Scheme | None
    scored: tuple[str, ...]
    # Whether labels are brought down to nomen's types, as animal and myth to PRS.
    by_type: bool = False
    # Whether the gold has only parts of speech, so that tokens are scored.
    by_token: bool = False
    # Whether a label that is not in `scored` counts all the same.
    is_open: bool = False
    tags: TagSet = BUILT_IN

    def label(self, entity: Entity) -> str:
        label = self.scheme.relabel(entity) if self.scheme else entity.label or entity.type
        if self.by_type:
            type_, _, role = meaning_of(label, self.tags)
            label = "" if role in NOT_NAMES else type_
        return label if self.is_open or label in self.scored else ""

    def leaves_out(self, gold: Entity) -> bool:
        """Whether it is a name of a kind that is not scored. A prediction with just its span is then no error."""
        return not self.label(gold) and (self.scheme is None or bool(self.scheme.relabel(gold)))


def peek(documents: Iterable[Document]) -> tuple[list[Document], Iterator[Document]]:
    """Enough documents to tell the labels by, and all the documents."""
    rest, head = iter(documents), []
    names = characters = 0
    for document in rest:
        head.append(document)
        names += len(document.entities)
        characters += len(document.text)
        if names >= _HEAD_NAMES or (characters >= _HEAD_CHARACTERS and (names or proper_name_tokens(document))):
            break
    return head, chain(head, rest)


def choose_labelling(
    gold: list[Document],
    scheme_source: SchemeSource | None,
    labels: Collection[str],
    predicted: list[Document] | None = None,
) -> Labelling:
    """`labels` narrows the scoring. Where they are all nomen's types, the corpus's labels are brought down to those."""
    tags = tag_set({tag for document in (*gold, *(predicted or ())) for tag in document.new_tags})
    scheme = load_scheme(scheme_source, tags) if scheme_source else None
    entities = [entity for document in gold for entity in document.entities]
    if not entities and any(map(proper_name_tokens, gold)):
        return Labelling(scheme, (PROPER_NAME,), by_token=True, tags=tags)
    if not entities:
        raise UnusableGold("no names are marked in it, so there is nothing to score against")
    has_labels = any(entity.label for entity in entities)
    own = Counter(entity.label or entity.type for entity in entities if has_labels)
    format_ = gold[0].original.layout.format if isinstance(gold[0].original, TokenTable) else ""
    scheme = scheme or scheme_for(own, format_, tags)
    theirs = {entity.label for document in predicted or () for entity in document.entities}
    if scheme:
        shared = [label for label in scheme.unmatched if label in theirs]
        labelling = Labelling(scheme, (*_that_gold_can_have(scheme.given, entities, tags), *shared))
    elif theirs.intersection(own).difference(tags.subtypes):
        labelling = Labelling(None, tuple(sorted(own)), is_open=True)
    else:
        types = [type_ for type_ in tags.subtypes if not own or any(entity.type == type_ for entity in entities)]
        labelling = Labelling(None, tuple(_that_gold_can_have(types, entities, tags)), by_type=bool(own))
    labelling = replace(labelling, tags=tags)
    if labels:
        labelling = _narrowed(labelling, labels)
    if not any(map(labelling.label, entities)):
        found = ", ".join(sorted({entity.label or entity.type for entity in entities})[:12])
        raise UnusableGold(
            f"none of its labels ({found}) is among those scored ({', '.join(labelling.scored) or 'none'})"
        )
    return labelling


def _that_gold_can_have(labels: list[str], entities: list[Entity], tags: TagSet) -> list[str]:
    """nomen's own types are used by corpora that mark only some of them."""
    present = {entity.type for entity in entities}
    marks_few = len(entities) >= _ENOUGH_NAMES and present & NAME_TYPES <= _COMMON_TYPES
    possible = present | (_COMMON_TYPES if marks_few else NAME_TYPES)
    if present.issubset(tags.own_types):
        possible = present
    types = {label: re.split("[-/]", label)[0] for label in labels}
    return [label for label, type_ in types.items() if type_ not in tags.subtypes or type_ in possible]


def _narrowed(labelling: Labelling, labels: Collection[str]) -> Labelling:
    known = [*labelling.scored, *(labelling.scheme.unmatched if labelling.scheme else ())]
    if all(label in known for label in labels):
        return replace(labelling, scored=tuple(labels), is_open=False)
    types = labelling.tags.subtypes
    if all(label in types for label in labels):
        return replace(labelling, scored=tuple(labels), by_type=True, is_open=False)
    raise NomenError(f"choose labels among the gold's ({', '.join(known)}) or among the types ({', '.join(types)})")
