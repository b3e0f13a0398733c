"""What each fitted cue is about, and that in words. Cues that no words would make clear only count towards a group."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from nomen.core.document import Span
from nomen.engine.analysis import Analysis
from nomen.engine.decision.weights import BY_A_USER, INTRODUCED
from nomen.engine.explanation.quoting import Reason
from nomen.engine.explanation.wording import mark, quoted

# The groups. Like every topic, each is a noun phrase in the singular.
EVIDENCE = "what the lists and rules say"
CONTEXT = "its context"
FORM = "its form"
DOCUMENT = "the rest of the document"
NETWORK = "the network"


class Topic(NamedTuple):
    group: str
    # With {} for the word at `place`.
    phrase: str = ""
    place: str = ""


_TRAITS = {
    "@given": "the listing of {} as a given name",
    "@surname": "the listing of {} as a surname",
    "@common": "the fact that {} is also an ordinary word",
    "@english": "the fact that {} is an English word",
    "UPPER": "the spelling of {} in capitals",
}
_ENDING = "the ending {}"
_NEAR_NAME = "the name {}"
_TOPICS = {
    r"(before|after)(: | ends | is )": Topic(CONTEXT, "the word {} \\1 it", "\\1"),
    r"2 (before|after)[: ]": Topic(CONTEXT, "the word {} a little \\1 it", "2 \\1"),
    r"like \[[^]]*\]$": Topic(FORM),
    r"like ": Topic(CONTEXT),
    r"(first|last) word ends -": Topic(FORM, _ENDING, "\\1"),
    r"(first|last) word alone": Topic(DOCUMENT, "the use of {} by itself elsewhere", "\\1"),
    r"(first )?word also in small": Topic(DOCUMENT, "the use of {} in small letters elsewhere", "first"),
    r"(first|last) word \S+$": Topic(FORM, "the word {} in it", "\\1"),
    **{rf"(only|first|last) is {name}( |$)": Topic(FORM, phrase, "\\1") for name, phrase in _TRAITS.items()},
    r"repeat: ": Topic(DOCUMENT, "the evidence of its other mentions"),
    r"part: ": Topic(DOCUMENT, "a fuller name in the document"),
    r"acronym: ": Topic(DOCUMENT, "the name that its letters may stand for"),
    INTRODUCED: Topic(DOCUMENT, "what the text says of it elsewhere"),
    BY_A_USER: Topic(DOCUMENT, "your tag on another mention"),
    r"the document has many": Topic(DOCUMENT, "the mix of names in the document"),
    r"(is part of|begins|ends|is inside) a ": Topic(CONTEXT, "the chance that it is part of a longer name"),
    r"(?:a (?:\w+ )?name|[A-Z]\S+) (?:near )?(before|after)": Topic(CONTEXT, _NEAR_NAME, "\\1"),
    r"(?:only )?the network (?:is|can)|subtype by the network": Topic(NETWORK, "the network"),
    r"the taught head is|(?:subtype|label) by the taught head": Topic(NETWORK, "the network's taught head"),
    r".*the (network|taught head)": Topic(NETWORK),
}
_PATTERNS = [(re.compile(pattern), topic) for pattern, topic in _TOPICS.items()]
_AT_AN_EDGE = {"before": "its place first in a sentence", "after": "its place last in a sentence"}


@lru_cache(maxsize=50_000)
def topic_of(cue: str) -> Topic:
    for pattern, topic in _PATTERNS:
        if found := pattern.match(cue):
            return topic._replace(phrase=found.expand(topic.phrase), place=found.expand(topic.place))
    return Topic(FORM)


def in_words(analysis: Analysis, span: Span, topic: Topic, cue: str) -> Reason | None:
    """`cue` is the weightiest of the topic's."""
    if not topic.place:
        return (topic.phrase, []) if topic.phrase else None
    start, end = span
    if topic.phrase == _NEAR_NAME:
        marked = mark(analysis, *_nearest_name(analysis, span, topic.place))
        return f"{topic.phrase.format(quoted(marked))} {topic.place} it", [marked]
    tokens = {"2 before": start - 2, "before": start - 1, "last": end - 1, "after": end, "2 after": end + 1}
    token = tokens.get(topic.place, start)
    if analysis.symbols[token].is_edge:
        return (_AT_AN_EDGE[topic.place], []) if topic.place in _AT_AN_EDGE else None
    word, marked = analysis.words[token], mark(analysis, token, token + 1)
    if topic.phrase == _ENDING and word.written:
        return topic.phrase.format(f"of {quoted(marked)} in its standard spelling"), [marked]
    if topic.phrase == _ENDING:
        # The cue leaves out what may be a genitive.
        letters = len(cue.partition(" ends -")[2]) + len(word.key) - len(word.stem)
        where = f" of {quoted(marked)}" * (end - start > 1)
        return topic.phrase.format(f"“-{word.key[-letters:].removeprefix('-')}”{where}"), [marked]
    noun = "word" if any(map(str.isalpha, word.key)) else "number" if any(map(str.isdigit, word.key)) else "sign"
    return topic.phrase.replace("the word", f"the {noun}").format(quoted(marked)), [marked]


def _nearest_name(analysis: Analysis, span: Span, side: str) -> Span:
    """Of those that the document pass saw."""
    names = analysis.seen["dca"]
    if side == "before":
        return names[bisect_right(names, span[0], key=itemgetter(1)) - 1][:2]
    return names[bisect_left(names, span[1], key=itemgetter(0))][:2]
