"""Fills the blanks of a rule's description with the words that set the rule off."""

from collections.abc import Callable, Mapping, Sequence

from nomen.core.document import Span
from nomen.engine.analysis import Analysis
from nomen.engine.explanation.records import Mark
from nomen.engine.explanation.wording import mark, quoted
from nomen.rules.book import BLANK, RuleEntry

_PUNCTUATION = frozenset(".,;:!?()[]\"'”“„»«‘’-–—−/*•…")
# So many other words between two telling ones are quoted with them.
_MAX_GAP = 2

# A clause, and the words of the text that it quotes.
Reason = tuple[str, list[Mark]]
# Gives the compound head by which a key is in one of these word sets or classes.
HeadFinder = Callable[[str, frozenset[str]], str]


class Match:
    def __init__(
        self, analysis: Analysis, span: Span, entry: RuleEntry, path: Mapping[int, int], captured: int, head: HeadFinder
    ) -> None:
        """`path` has each token's position in the rule, and `captured` a bit for each position inside [ ]."""
        self._analysis, self._span, self._entry, self._path, self._head = analysis, span, entry, path, head
        self._in_captures = [token for token, position in path.items() if captured >> position & 1]

    def reason(self, descriptions: Sequence[str]) -> Reason | None:
        """The first description whose blanks can all be filled."""
        for description in descriptions:
            parts, marks = BLANK.split(description), []
            for place in range(1, len(parts), 2):
                if not (filled := self._filled(parts[place])):
                    break
                parts[place] = filled[0]
                marks += filled[1]
            else:
                return "".join(parts), sorted(marks, key=lambda each: each.start)
        return None

    def _filled(self, blank: str) -> Reason | None:
        start, end = self._span
        if blank == "ending":
            return self._ending()
        if blank in ("first", "last"):
            marks = self._stretches([start if blank == "first" else end - 1])
        elif blank == "word":
            marks = self._stretches([t for t in range(start, end) if self._path.get(t) in self._entry.worded])
        else:
            marks = self._context(is_before=blank == "before")
        return (quoted(*marks), marks) if marks else None

    def _context(self, *, is_before: bool) -> list[Mark]:
        """In a row of names, what stands outside the whole row tells more than what joins them."""
        telling = [token for token, position in self._path.items() if position in self._entry.telling]
        names = self._in_captures or [self._span[0]]
        if is_before:
            previous = max([token for token in names if token < self._span[0]], default=-1)
            outer, inner = range(names[0]), range(previous + 1, self._span[0])
        else:
            end = len(self._analysis.words)
            following = min([token for token in names if token >= self._span[1]], default=end)
            outer, inner = range(names[-1] + 1, end), range(self._span[1], following)
        beside = [token for token in telling if token in inner]
        return self._stretches([token for token in telling if token in outer]) or self._stretches(beside)

    def _stretches(self, tokens: list[int]) -> list[Mark]:
        analysis, spans = self._analysis, list[Span]()
        for token in tokens:
            if not (analysis.symbols[token].is_edge or _PUNCTUATION.issuperset(analysis.words[token].key)):
                spans.append((spans.pop()[0] if spans and token - spans[-1][1] <= _MAX_GAP else token, token + 1))
        return [self._closed(*span) for span in spans]

    def _closed(self, start: int, end: int) -> Mark:
        """With the other half of a bracket that it holds."""
        words = self._analysis.words
        keys = [word.key for word in words[start:end]]
        excess = keys.count("(") - keys.count(")")
        start -= excess < 0 and words[start - 1].key == "("
        return mark(self._analysis, start, end + (excess > 0 and words[end].key == ")"))

    def _ending(self) -> Reason | None:
        """The head of a compound in the name, or else its last word, where the rule asks for that whole."""
        start, end = self._span
        for token in reversed(range(start, end)):
            word, features = self._analysis.words[token], self._entry.worded.get(self._path.get(token, -1))
            if features and (head := self._head(word.key, features) or self._head(word.stem, features)):
                whole = mark(self._analysis, token, token + 1)
                place = whole.text.lower().rfind(head) if len(whole.text.lower()) == len(whole.text) else -1
                part = Mark(whole.start + place, whole.start + place + len(head), whole.text[place:][: len(head)])
                said = f"“-{head.removeprefix('-')}”"
                is_respelt = head not in (word.written or (word.key,))[0]
                return said + " in another spelling" * is_respelt, [part if place > 0 else whole]
        return self._filled("last") if self._path.get(end - 1) in self._entry.worded else None
