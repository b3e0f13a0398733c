"""What a document's mentions come to, pooled by name."""

from collections import Counter

from nomen.core.document import Span
from nomen.core.evidence import Evidence
from nomen.engine.decision.verdict import SURE_FROM, WEAK_BELOW, Verdict
from nomen.engine.grouping import Bearers, Grouping, Name

# Of a very long document, the first so many names and words are kept.
_MAX_NAMES = 100_000
_MAX_WORDS = 400_000
_SEVERAL, _MOST = 3, 0.75

# A mention of a longer name, and whether the short one is a `part` or an `acronym` of it.
Longer = tuple[str, Verdict, Span]


class Pool:
    """The mentions of one name."""

    __slots__ = ("_usual", "bearers", "contexts", "introductions", "kind", "mentions", "support", "surest")

    def __init__(self, kind: str, bearers: Bearers[Longer] | None = None) -> None:
        # Whether they are the name itself (`repeat`), or longer names that it is a `part` or an `acronym` of.
        self.kind = kind
        self.mentions = 0
        # By type: the sum of the mentions' supports, and the surest mention.
        self.support: dict[str, int] = {}
        self.surest: dict[str, tuple[Verdict, Span]] = {}
        # The tag that each mention's context speaks for, where it speaks.
        self.contexts: list[str] = []
        self._usual: str | None = None
        # By tag, a mention that says outright what the name is.
        self.introductions: dict[str, tuple[Verdict, Span]] = {}
        self.bearers = bearers
        for _, verdict, mention in bearers or ():
            self.add(verdict, mention)

    def add(self, verdict: Verdict, mention: Span) -> None:
        self.mentions += 1
        surest = self.surest.get(type_ := verdict.type)
        self.support[type_] = verdict.support + (self.support[type_] if surest else 0)
        if not surest or sureness(surest[0]) < sureness(verdict):
            self.surest[type_] = verdict, mention
        if verdict.support >= WEAK_BELOW and self._is_introduced_by(verdict):
            self.introductions.setdefault(verdict.tag, (verdict, mention))

    def _is_introduced_by(self, verdict: Verdict) -> bool:
        """By its context, by the name that an acronym stands for, or by a person's full name."""
        if self.kind == "part":
            return verdict.type == "PRS" and verdict.support >= SURE_FROM
        return self.kind == "acronym" or (
            is_by_context(verdict.evidence, SURE_FROM) and verdict.evidence.tag == verdict.tag
        )

    def usual_context(self) -> str:
        """The tag that several contexts agree on, with few against it. It is asked for once all are added."""
        if self._usual is None:
            tag, count = Counter(self.contexts).most_common(1)[0] if len(self.contexts) >= _SEVERAL else ("", 0)
            self._usual = tag if count >= max(_SEVERAL, _MOST * len(self.contexts)) else ""
        return self._usual

    def without(self, own: Verdict | None) -> tuple[int, Verdict, Span]:
        """Of the type that the other mentions have most support for: its mean support, and its surest mention."""
        support = self.support
        if own is not None and own.type in support:
            support = support | {own.type: support[own.type] - own.support}
        type_ = max(support, key=support.__getitem__)
        return support[type_] // (self.mentions - (own is not None)), *self.surest[type_]

    def nearest(self, place: int) -> tuple[int, Verdict, Span]:
        """The same for the type of the longer name that a short form at this place stands for."""
        if self.bearers is None or len(self.support) == 1:
            return self.without(None)
        type_ = self.bearers.near(place)[0][1].type
        return self.support[type_] // self.mentions, *self.surest[type_]


class Lessons:
    def __init__(self) -> None:
        self.repeats: dict[Name, Pool] = {}
        self._grouping: Grouping[Name, Longer] = Grouping()
        self._of_longer: dict[Name, Pool] = {}
        # The names that are looked for in the text, and for each key that begins one, the most words in it.
        self.sought: set[Name] = set()
        self.longest: dict[str, int] = {}
        # The words as the text writes them, and how many names have each tag.
        self.words: set[str] = set()
        self.tags: Counter[str] = Counter()

    def pool(self, name: Name) -> Pool:
        if (pool := self.repeats.get(name)) is None:
            pool = Pool("repeat")
            if len(self.repeats) < _MAX_NAMES:
                self.repeats[name] = pool
        return pool

    def group(self, short_names: list[Name], kind: str, verdict: Verdict, mention: Span) -> None:
        if len(self._grouping) >= _MAX_NAMES:
            short_names = [name for name in short_names if name in self._grouping]
        self._grouping.add(short_names, mention[0], (kind, verdict, mention))
        for name in short_names:
            self.look_for(name)

    def of_longer_names(self, name: Name) -> Pool | None:
        """Those that it may stand for, pooled. It is asked for once all are grouped."""
        if (bearers := self._grouping.get(name)) is None:
            return None
        if name not in self._of_longer:
            self._of_longer[name] = Pool(next(iter(bearers))[0], bearers)
        return self._of_longer[name]

    def look_for(self, name: Name) -> None:
        if name not in self.sought and len(self.sought) < _MAX_NAMES:
            self.sought.add(name)
            self.longest[name[0]] = max(len(name), self.longest.get(name[0], 0))

    def add_words(self, texts: set[str]) -> None:
        if len(self.words) < _MAX_WORDS:
            self.words |= texts


def is_by_context(evidence: Evidence, least_strength: int) -> bool:
    return evidence.ground in ("before", "after") and evidence.strength >= least_strength


def sureness(verdict: Verdict) -> int:
    """Of two sure mentions, the one with the clearer context knows the subtype better."""
    return verdict.evidence.authority * 1000 + verdict.support + verdict.evidence.strength
