"""Lets the tags that a person has set stand, and teach the document pass."""

from dataclasses import replace
from functools import lru_cache

from nomen.core.document import Entity
from nomen.core.evidence import Authority, Evidence
from nomen.core.tags import NEVER, TAGS
from nomen.engine.analysis import Analysis


def propose_manual_tags(analysis: Analysis) -> None:
    for entity in _manual(analysis):
        start, end = analysis.tokens(entity.start, entity.end)
        if start < end:
            analysis.proposals.add([((start, end), _evidence(f"{entity.type}/{entity.subtype}"))])


def with_manual_tags(analysis: Analysis, found: list[Entity]) -> list[Entity]:
    """Puts each manual tag back exactly as it came, since it need not follow token edges."""
    if manual := [replace(entity) for entity in _manual(analysis)]:
        return sorted([*manual, *(e for e in found if e.method != "manual")], key=lambda entity: entity.start)
    return found


def _manual(analysis: Analysis) -> list[Entity]:
    return [entity for entity in analysis.document.entities if entity.method == "manual"]


@lru_cache(maxsize=256)
def _evidence(tag: str) -> Evidence:
    """A tag with no subtype holds its place and teaches nothing."""
    return Evidence(tag if tag in TAGS else NEVER, 99, "manual", "", authority=Authority.MANUAL)
