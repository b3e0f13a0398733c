"""Says what speaks for one proposal: a rule's description, a list's, another mention or the network."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

from nomen.core.document import Span
from nomen.core.evidence import Authority, Evidence
from nomen.core.memo import Memo
from nomen.engine.analysis import Analysis
from nomen.engine.explanation.quoting import Match, Reason
from nomen.engine.explanation.records import Mark, Proposal
from nomen.engine.explanation.wording import kind_at, mark, quoted
from nomen.engine.word import Word
from nomen.lists.loading import Lists
from nomen.rules.automaton import Automaton
from nomen.rules.book import RuleBook
from nomen.rules.states import Letter
from nomen.rules.tracing import Tracer
from nomen.text.heads import NOTHING
from nomen.text.keys import Spelling

# A weaker rule only puts a span before the decision, and says nothing of it.
WORTH_TELLING = 5
_UNDESCRIBED = ("between {before} and {after}", "after {before}", "before {after}", "by {word}")
_SHORTEST_MODIFIER = 2


class Reasons:
    """For one document."""

    def __init__(
        self,
        analysis: Analysis,
        lists: Lists,
        book: RuleBook,
        automata: Mapping[str, Automaton],
        heads: Sequence[Mapping[str, frozenset[str]]],
        spelling: Spelling,
    ) -> None:
        self._analysis, self._lists, self._book, self._heads, self._spelling = analysis, lists, book, heads, spelling
        entries = book.entries
        self._letters = Memo[str, list[Letter]](
            lambda stage: automata[stage].letters.spell(analysis.symbols, analysis.seen[stage])
        )
        self._tracers = Memo[str, Tracer](lambda r: Tracer(automata[entries[r].stage].graph, entries[r].positions))
        self._listed = Memo(self._of_list)
        self._teachers = Memo[tuple[Span, Evidence], Proposal](lambda taught: self.proposal(*taught))

    def proposal(self, span: Span, evidence: Evidence) -> Proposal:
        analysis, whole = self._analysis, mark(self._analysis, *span)
        said = (evidence.tag, evidence.strength, evidence.method, evidence.rule, evidence.file, evidence.line)
        kind = kind_at(analysis, span, evidence.tag, evidence.role)
        proposal = Proposal(whole.start, whole.end, whole.text, *said, None, evidence.role, kind)
        if evidence.method == "gazetteer":
            proposal.line, proposal.reason = self._listed[evidence, tuple(analysis.words[span[0] : span[1]])]
        elif evidence.method == "dca":
            teacher = analysis.learned_from.get(span)
            proposal.learned_from = teacher and self._teachers[teacher]
            proposal.reason, proposal.marks = _of_another_mention(evidence.rule, proposal.learned_from)
        elif evidence.method == "neural":
            proposal.reason = f"the network gives that a probability of {evidence.strength}%"
        elif evidence.method == "manual":
            proposal.reason = "the document came with this tag"
        elif evidence.file:
            proposal.reason, proposal.marks = self.described(span, evidence) or self._undescribed(span, evidence)
        else:
            proposal.reason = "its form and the words around it are like those of such names in labelled text"
        return proposal

    def described(self, span: Span, evidence: Evidence) -> Reason | None:
        """What the rule's own description says of this match, if it has one that fits."""
        return self._match(span, evidence).reason(self._book.entries[evidence.rule].why)

    def _undescribed(self, span: Span, evidence: Evidence) -> Reason:
        is_users = evidence.authority in (Authority.USER, Authority.USER_REVISION, Authority.USER_SCHEME)
        matches = f"{'your' if is_users else 'the'} rule {evidence.rule} matches it"
        return self._match(span, evidence).reason([f"{matches} {where}" for where in _UNDESCRIBED]) or (matches, [])

    def _match(self, span: Span, evidence: Evidence) -> Match:
        entry, tracer = self._book.entries[evidence.rule], self._tracers[evidence.rule]
        path = tracer.path(self._letters[entry.stage], span, evidence)
        return Match(self._analysis, span, entry, path, tracer.captured, self._head)

    def _head(self, key: str, features: frozenset[str]) -> str:
        """The longest, as written or in today's spelling."""
        forms = key, self._spelling.fold(key)
        endings = (form[cut:] for form in forms for cut in range(_SHORTEST_MODIFIER, len(form)))
        return next((each for each in endings if any(features & t.get(each, NOTHING) for t in self._heads)), "")

    def _of_list(self, listed: tuple[Evidence, tuple[Word, ...]]) -> tuple[int, str]:
        evidence, words = listed
        found = ((origin, clause) for name, clause in _forms(words) if (origin := self._lists.origin(evidence, name)))
        (line, holds), clause = next(found, ((0, ""), "it is in {}"))
        if self._lists.is_built_in(evidence.file):
            return line, clause.format(f"a list of {holds or 'names'}")
        return line, clause.format(f"your list of {holds}" if holds else f"your list {PurePath(evidence.file).name}")


def _forms(words: tuple[Word, ...]) -> Iterator[tuple[str, str]]:
    """The names under which a list may have these words, each with a clause that says so."""
    *first, last = words
    *written, (key, stem) = [word.written or (word.key, word.stem) for word in words]
    as_written, respelt = "".join([each for each, _ in written]), "".join([word.key for word in first])
    yield as_written + key, "it is in {}"
    yield as_written + stem, f"without the ending “{'-' * key[len(stem) :].isalpha()}{key[len(stem) :]}” it is in {{}}"
    for form in (last.key, last.stem):
        yield respelt + form, "it is, under another spelling, in {}"
        yield f"{words[0].key}-{form}", "it is, with a hyphen, in {}"
    yield last.stem.rpartition("-")[2], "its last part is in {}"


def has_context(proposal: Proposal) -> bool:
    """Whether its reason quotes words outside it."""
    return any(each.end <= proposal.start or each.start >= proposal.end for each in proposal.marks)


def _of_another_mention(rule: str, source: Proposal | None) -> Reason:
    if source is None:
        return "another mention in the document points that way", []
    marks = [Mark(source.start, source.end, source.text)]
    if rule == "document.part":
        return f"the document also has the fuller name {quoted(*marks)}", marks
    if rule == "document.acronym":
        return f"its letters stand for {quoted(*marks)}, which the document also has", marks
    if source.method == "manual":
        return "the document came with this tag on another mention", marks
    if source.strength >= WORTH_TELLING and has_context(source):
        marks = sorted(marks + source.marks, key=lambda each: each.start)
        return f"the document has another mention, where {source.reason}", marks
    return "the document has another mention where that is clearer", marks
