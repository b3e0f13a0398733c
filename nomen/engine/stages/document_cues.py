"""The cues that a span gets from the rest of its document."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from nomen.core.document import Span
from nomen.engine.decision.cues import Observation
from nomen.engine.decision.verdict import SURE_FROM, WEAK_BELOW, Choice, Verdict
from nomen.engine.decision.weights import BY_A_USER, INTRODUCED, Cue
from nomen.engine.word import Word

# A document is about a kind of thing if so many of its names, and such a share of them, have that tag.
_TOPIC_NAMES = 2
_TOPIC_SHARE = 0.12
_MAX_WORDS_BETWEEN = 1
# So many tokens away, a name still says something of another.
_NEAR = 15


def pooled(kind: str, surest: Verdict, mentions: int, mean_support: int, *, is_taught: bool) -> Observation:
    """`is_taught` says that the surest mention is another one."""
    count = min(mentions.bit_length(), 5)
    sure = f"at {surest.support // 10 * 10}" if is_taught else "here"
    return _pooled, kind, surest.tag, 1 << count - 1, mean_support // 10 * 10, sure, bool(surest.evidence.authority)


def _pooled(kind: str, tag: str, mentions: int, mean: int, sure: str, is_users: bool) -> Iterator[Cue]:
    if is_users:
        yield BY_A_USER, tag
    type_ = tag.partition("/")[0]
    yield f"{kind}: {mentions} or more others, at {mean} on average", tag
    yield f"{kind}: surest {sure}", tag
    yield f"{kind}: others at {mean} on average"
    yield f"{kind}: {mentions} or more others"
    yield f"{kind}: others are {tag}"
    yield f"{kind}: others are {type_} at {mean // 30 * 30}"
    yield f"{kind}: {mentions} or more others are {type_}"


def introduced(tag: str) -> Iterator[Cue]:
    yield INTRODUCED, tag


def alone(side: str, type_: str, third: int) -> Iterator[Cue]:
    yield f"{side} word alone is {type_}, {('weakly', 'fairly', 'surely')[third]}"


def in_small_letters(is_phrase: bool, is_at_start: bool) -> Iterator[Cue]:
    yield f"{'first word' if is_phrase else 'word'} also in small letters{', and at a start' * is_at_start}"


def topics_of(tags: Counter[str]) -> tuple[str, ...]:
    least = max(_TOPIC_NAMES, _TOPIC_SHARE * tags.total())
    return tuple(sorted(tag for tag, count in tags.items() if count >= least))


def topic(topics: tuple[str, ...]) -> Iterator[Cue]:
    for tag in topics:
        yield "the document has many such", tag
        yield f"the document has many {tag}"


def neighbours(spans: Sequence[Span], chosen: Sequence[Choice], words: Sequence[Word]) -> Iterator[list[Observation]]:
    """For each span in text order, the nearest name on either side, and the little that stands between."""
    starts, ends = [choice[0] for choice in chosen], [choice[1] for choice in chosen]

    def seen(side: str, place: int, start: int, end: int) -> Observation:
        verdict = chosen[place][2]
        gap = tuple([word.key for word in words[start:end]]) if end - start <= _MAX_WORDS_BETWEEN else None
        return _beside, side, verdict.tag, (verdict.support >= WEAK_BELOW) + (verdict.support >= SURE_FROM), gap

    for start, end in spans:
        before, after = bisect_right(ends, start) - 1, bisect_left(starts, end)
        found = [seen("before", before, ends[before], start)] if before >= 0 and start - ends[before] <= _NEAR else []
        if after < len(starts) and starts[after] - end <= _NEAR:
            found.append(seen("after", after, end, starts[after]))
        yield found


def _beside(side: str, tag: str, sureness: int, gap: tuple[str, ...] | None) -> Iterator[Cue]:
    sure = ("weak", "fair", "sure")[sureness]
    if gap is None:
        yield f"a {sure} name near {side}", tag
        yield f"{tag} near {side}"
        return
    between = " ".join(key if key.isprintable() else "EDGE" for key in gap) or "nothing"
    yield f"a {sure} name {side}, with {between} between", tag
    yield f"a name {side}, with {between} between", tag
    yield f"a {sure} name {side}, with {len(gap)} words between", tag
    yield f"{tag.partition('/')[0]} {side}, with {between} between"
