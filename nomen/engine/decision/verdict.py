"""What has been decided for one span."""

from functools import lru_cache

from nomen.core import features as f
from nomen.core.document import Entity
from nomen.core.evidence import Evidence
from nomen.core.tags import NEVER

WEAK_BELOW = 60
SURE_FROM = 90


class Verdict:
    """A tag, the evidence that led to it, and its support: how often such a verdict is right, in percent."""

    __slots__ = ("evidence", "is_name", "marks", "subtype", "support", "tag", "type")

    def __init__(self, evidence: Evidence, tag: str, support: int) -> None:
        self.evidence = evidence
        self.tag = tag
        self.support = support
        self.type, _, self.subtype = tag.partition("/")
        self.is_name = tag != NEVER
        self.marks = _marks(tag, support < WEAK_BELOW, support >= SURE_FROM, evidence.method == "gazetteer")

    def entity(self, start: int, end: int, text: str) -> Entity:
        by = self.evidence
        return Entity(start, end, text, self.type, self.subtype, by.method, by.rule, by.role, "", self.support / 100)


verdict_of = lru_cache(maxsize=20_000)(Verdict)
# A span's first token, the token after it, and its verdict.
Choice = tuple[int, int, Verdict]
_Marks = tuple[frozenset[str], frozenset[str], frozenset[str], frozenset[str]]


@lru_cache(maxsize=1024)
def _marks(tag: str, is_weak: bool, is_sure: bool, is_listed: bool) -> _Marks:
    """The features that rules see on a name's only, first, middle and last token."""
    tests = {f.WEAK: is_weak, f.SURE: is_sure, f.BY_LIST: is_listed}
    inside = frozenset([*map(f.inside, f.tag_prefixes(tag)), *(name for name in tests if tests[name])])
    return inside | {f.FIRST, f.LAST}, inside | {f.FIRST}, inside, inside | {f.LAST}
