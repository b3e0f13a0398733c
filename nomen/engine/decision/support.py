"""What evidence comes to by its written strengths alone."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from operator import attrgetter

from nomen.core.evidence import Authority, Evidence
from nomen.core.tags import TAGS
from nomen.engine.decision.verdict import Verdict, verdict_of

# With less support than this, a span is no name.
LEAST_SUPPORT = 30
# Once the whole document has been heard, a little more is asked. Below it, the errors outnumber the finds two to one.
LEAST_FINAL_SUPPORT = 35

_order = attrgetter("order")


def counted(proposals: Iterable[Evidence]) -> list[Evidence]:
    """The network speaks through cues. Only a tag of the user's own, which has no weights, needs its strength too."""
    return [evidence for evidence in proposals if evidence.method != "neural" or evidence.tag not in TAGS]


def strongest_first(proposals: Iterable[Evidence]) -> list[Evidence]:
    return sorted(proposals, key=_order)


def witnesses_by_type(strongest: Iterable[Evidence]) -> dict[str, list[Evidence]]:
    """For each type, the first evidence on each ground. More on one ground would count the same thing twice."""
    by_type: dict[str, list[Evidence]] = {}
    heard = set()
    for evidence in strongest:
        if (said := (evidence.type, evidence.ground)) not in heard:
            heard.add(said)
            by_type.setdefault(evidence.type, []).append(evidence)
    return by_type


def support_of(witnesses: Iterable[Evidence]) -> float:
    """They add up as independent witnesses do: 60 and 50 make 80."""
    return 100 - 100 * prod([1 - evidence.strength / 100 for evidence in witnesses])


@lru_cache(maxsize=10_000)
def as_written(proposals: tuple[Evidence, ...]) -> Verdict | None:
    """The highest authority alone is heard."""
    authority = max(evidence.authority for evidence in proposals)
    heard = witnesses_by_type(strongest_first(each for each in proposals if each.authority == authority))
    witnesses = max(heard.values(), key=support_of)
    leading = witnesses[0]
    support = round(support_of(witnesses)) if leading.support is None else leading.support
    if support < LEAST_SUPPORT and authority is Authority.BUILT_IN:
        return None
    return verdict_of(leading, leading.tag, support)
