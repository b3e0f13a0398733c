"""Makes a document's tokens, or takes those that it came with."""

from bisect import bisect_left
from itertools import compress
from operator import attrgetter

from nomen.analysis import Analysis
from nomen.document import Document, Span
from nomen.language import Language
from nomen.rules.features import CASELESS, START
from nomen.tokenise.sentences import SentenceSplitter, is_caseless
from nomen.tokenise.tokens import BOUNDARY, Tokeniser
from nomen.vocabulary import Vocabulary

_START = frozenset([START])
_CASELESS = frozenset([CASELESS])
_symbol = attrgetter("symbol")
_opens = attrgetter("opens")


class Tokenising:
    def __init__(self, language: Language, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._splitter = SentenceSplitter(vocabulary.is_abbreviation, vocabulary.is_function_word, language.ordinal_dot)
        self._tokeniser = Tokeniser(language)

    def __call__(self, document: Document) -> Analysis:
        if document.sentences is None:
            marked, caseless = self._splitter.mark(document.text)
            tokens, edges = self._tokeniser.tokens_and_edges(BOUNDARY + marked + BOUNDARY, offset=-1)
        else:
            tokens, edges, caseless = _given_tokens(document.text, document.sentences)
        words = list(map(self._vocabulary.__getitem__, tokens))
        symbols = list(map(_symbol, words))
        for token in compress(range(1, len(words)), map(_opens, words)):
            symbols[token] = symbols[token][_START]
        for start, end in caseless:
            first, after = (bisect_left(edges, start) + 1) // 2, (bisect_left(edges, end) + 1) // 2
            symbols[first:after] = [symbol[_CASELESS] for symbol in symbols[first:after]]
        return Analysis(document, words, symbols, edges)


def _given_tokens(text: str, sentences: list[list[Span]]) -> tuple[list[str], list[int], list[Span]]:
    tokens, edges, caseless = [BOUNDARY], [-1, -1], []
    for sentence in filter(None, sentences):
        for start, end in sentence:
            tokens.append(text[start:end].replace(BOUNDARY, " ") or " ")
            edges += start, end
        tokens.append(BOUNDARY)
        edges += edges[-1], edges[-1]
        if is_caseless(text[sentence[0][0] : sentence[-1][1]]):
            caseless.append((sentence[0][0], sentence[-1][1]))
    return tokens, edges, caseless
