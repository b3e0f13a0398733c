"""Lets the tags that a person has set stand, and teach the document pass."""

from functools import lru_cache

from nomen.core.document import Entity
from nomen.core.evidence import Authority, Evidence
from nomen.core.nesting import manual_entities
from nomen.core.tags import NEVER
from nomen.engine.analysis import Analysis


def propose_manual_tags(analysis: Analysis) -> None:
    for entity in _manual(analysis):
        start, end = analysis.tokens(entity.start, entity.end)
        if start < end:
            # A built-in type with no subtype holds its place and teaches nothing.
            tag = entity.tag if entity.tag in analysis.document.tag_set.tags else NEVER
            analysis.proposals.add([((start, end), _evidence(tag))])


def with_manual_tags(analysis: Analysis, found: list[Entity]) -> list[Entity]:
    """Puts each manual tag back exactly as it came, since it need not follow token edges."""
    if manual := _manual(analysis):
        return sorted([*manual, *(e for e in found if e.method != "manual")], key=lambda entity: entity.start)
    return found


def _manual(analysis: Analysis) -> list[Entity]:
    return manual_entities(analysis.document.entities)


@lru_cache(maxsize=256)
def _evidence(tag: str) -> Evidence:
    return Evidence(tag, 99, "manual", "", authority=Authority.MANUAL)
