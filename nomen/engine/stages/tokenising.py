"""Makes a document's tokens, or takes those that it came with."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from nomen.core import features as f
from nomen.core.document import Document, Span
from nomen.engine.analysis import Analysis
from nomen.engine.vocabulary import Vocabulary
from nomen.engine.word import Word
from nomen.lists.index import ListIndex
from nomen.rules.grammar import TokenTests
from nomen.rules.symbols import Alphabet, Symbol
from nomen.text.heads import Heads
from nomen.text.language import Language
from nomen.text.lines import is_caseless
from nomen.text.marks import without_marks
from nomen.text.segmenter import Block, Segmenter
from nomen.text.tokens import BOUNDARY, DASHES, JOINER, SPACES


class Tokenising:
    def __init__(
        self, language: Language, segmenter: Segmenter, indexes: Sequence[ListIndex], tests: TokenTests
    ) -> None:
        self._alphabet = Alphabet(tests)
        shared = (language, indexes, tests, self._alphabet, Heads([*(index.heads for index in indexes), tests.heads]))
        self._cased = Vocabulary(*shared, caseless=False)
        self._caseless = Vocabulary(*shared, caseless=True)
        self._segmenter = segmenter
        self._has_users_lists = len(indexes) > 1

    @property
    def memoised_words(self) -> int:
        return len(self._cased) + len(self._caseless)

    @property
    def memoised_symbols(self) -> int:
        return len(self._alphabet.symbols)

    def make_room(self) -> None:
        self._cased.make_room()
        self._caseless.make_room()

    def learned(self) -> tuple[Any, ...]:
        return self._alphabet.symbols, dict(self._cased), dict(self._caseless)

    def take(self, learned: tuple[Any, ...]) -> None:
        self._alphabet.symbols, cased, caseless = learned
        for vocabulary, words in ((self._cased, cased), (self._caseless, caseless)):
            # A user's list can change what any word is taken for, and nothing else.
            vocabulary.start_from({} if self._has_users_lists else words)

    def __call__(self, document: Document) -> Analysis:
        marked, _, caseless = whole = self._segmenter.mark(document.text)
        blocks = self._segmenter.blocks(whole)
        if document.sentences is not None:
            own_starts = {e - len(t.lstrip(SPACES)) for block in blocks for t, e in zip(*block, strict=True)}
            blocks = iter([_given_tokens(marked, own_starts, document.sentences)])
            lines = [(tokens[0][0], tokens[-1][1]) for tokens in document.sentences if tokens]
            caseless = [(start, end) for start, end in lines if is_caseless(marked[start:end])]
        words: list[Word] = []
        ends: list[int] = []
        for block in blocks:
            tokens, block_ends = without_marks(block, marked)
            words += self._words(tokens, block_ends, caseless)
            ends += block_ends
        return Analysis(document, words, self._symbols(words), ends)

    def _words(self, tokens: list[str], ends: list[int], caseless: list[Span]) -> list[Word]:
        words: list[Word] = []
        for line in range(max(bisect_right(caseless, (ends[0],)) - 1, 0), len(caseless)):
            start, end = caseless[line]
            if start > ends[-1]:
                break
            words += map(self._cased.__getitem__, tokens[len(words) : bisect_right(ends, start)])
            words += map(self._caseless.__getitem__, tokens[len(words) : bisect_right(ends, end)])
        words += map(self._cased.__getitem__, tokens[len(words) :] if words else tokens)
        return words

    def _symbols(self, words: list[Word]) -> list[Symbol]:
        """The words' symbols, with START on those whose capital says nothing."""
        started = self._alphabet.started
        symbols = [word.symbol for word in words]
        for token in [token for token, word in enumerate(words[:-1], 1) if word.opens]:
            symbol = symbols[token]
            # In "Malmö - Lund" the dash joins two names, and begins nothing.
            if words[token - 1].key in DASHES and f.KNOWN in symbol.plain and symbols[token - 2].is_name:
                continue
            symbols[token] = symbol.started or started(symbol)
            # A bracket or an item's number passes the start on.
            if symbol.leads_in:
                token += 1 + (words[token + 1].key == ")")
                symbols[token] = symbols[token].started or started(symbols[token])
        return symbols


def _given_tokens(marked: str, own_starts: set[int], sentences: Sequence[list[Span]]) -> Block:
    """The given tokens are never split. Parts of what the text writes as one word, such as K . - G ., are joined."""
    # An empty span is a boundary.
    spans = [(0, 0)]
    for sentence in sentences:
        if not (sentence := [(start, end) for start, end in sentence if marked[start:end].strip(SPACES + BOUNDARY)]):
            continue
        spans.append(sentence[0])
        for (before, earlier_end), (start, end) in pairwise(sentence):
            is_unbroken = not marked[earlier_end:start].strip(JOINER)
            if start not in own_starts and (is_unbroken or not marked[earlier_end - 1].isalnum()):
                spans[-1] = (spans[-1][0], end)
                continue
            if BOUNDARY in marked[earlier_end:start] and marked[before - 1 : before].strip():
                spans.append((earlier_end, earlier_end))
            spans.append((start, end))
        spans.append((spans[-1][1], spans[-1][1]))
    return [marked[start:end].replace(BOUNDARY, " ") or BOUNDARY for start, end in spans], [end for _, end in spans]
