"""Makes a document's tokens, or takes those that it came with."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import compress, pairwise
from operator import attrgetter

from nomen.analysis import Analysis
from nomen.document import Document, Span
from nomen.language import Language
from nomen.lists.index import ListIndex
from nomen.rules.features import START
from nomen.rules.grammar import TokenTests
from nomen.rules.symbols import Alphabet, Symbol
from nomen.tokenise.sentences import SentenceSplitter, is_caseless
from nomen.tokenise.tokens import BOUNDARY, Tokeniser
from nomen.vocabulary import Vocabulary, Word

_START = frozenset([START])
_symbol = attrgetter("symbol")
_opens = attrgetter("opens")


class Tokenising:
    def __init__(self, language: Language, indexes: Sequence[ListIndex], tests: TokenTests) -> None:
        alphabet = Alphabet(tests)
        self._cased = cased = Vocabulary(language, indexes, tests, alphabet, caseless=False)
        self._caseless = Vocabulary(language, indexes, tests, alphabet, caseless=True)
        self._splitter = SentenceSplitter(cased.is_abbreviation, cased.is_function_word, language.ordinal_dot)
        self._tokeniser = Tokeniser(language)

    @property
    def memoised_words(self) -> int:
        return len(self._cased) + len(self._caseless)

    def __call__(self, document: Document) -> Analysis:
        marked, caseless = self._splitter.mark(document.text)
        tokens, edges = self._tokeniser.tokens_and_edges(BOUNDARY + marked + BOUNDARY, offset=-1)
        if document.sentences is not None:
            tokens, edges, caseless = _given_tokens(marked, edges, document.sentences)
        words: list[Word] = []
        for start, end in caseless:
            first, after = (bisect_left(edges, start) + 1) // 2, (bisect_left(edges, end) + 1) // 2
            words += map(self._cased.__getitem__, tokens[len(words) : first])
            words += map(self._caseless.__getitem__, tokens[len(words) : after])
        words += map(self._cased.__getitem__, tokens[len(words) :])
        return Analysis(document, words, _symbols(words), edges)


def _symbols(words: list[Word]) -> list[Symbol]:
    """The words' symbols, with START on those whose capital says nothing."""
    symbols = list(map(_symbol, words))
    for token in compress(range(1, len(words)), map(_opens, words)):
        symbols[token] = symbols[token][_START]
        # A bracket or an item's number passes the start on.
        if symbols[token].leads_in:
            token += 1 + (words[token + 1].key == ")")
            symbols[token] = symbols[token][_START]
    return symbols


def _given_tokens(
    marked: str, own_edges: list[int], sentences: list[list[Span]]
) -> tuple[list[str], list[int], list[Span]]:
    """The given tokens are never split. Pieces of what the text writes as one word, such as K . - G ., are joined."""
    own_starts = set(own_edges[::2])
    edges, caseless = [-1, -1], []
    for sentence in filter(None, sentences):
        edges += sentence[0]
        for (before, earlier_end), (start, end) in pairwise(sentence):
            if start not in own_starts and (start == earlier_end or not marked[earlier_end - 1].isalnum()):
                edges[-1] = end
                continue
            if BOUNDARY in marked[earlier_end:start] and marked[before - 1 : before].strip():
                edges += earlier_end, earlier_end
            edges += start, end
        edges += edges[-1], edges[-1]
        if is_caseless(marked[sentence[0][0] : sentence[-1][1]]):
            caseless.append((sentence[0][0], sentence[-1][1]))
    pairs = zip(edges[::2], edges[1::2], strict=True)
    return [marked[start:end].replace(BOUNDARY, " ") or BOUNDARY for start, end in pairs], edges, caseless
