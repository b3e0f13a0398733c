"""Makes a document's tokens, or takes those that it came with."""

from bisect import bisect_left
from itertools import compress, pairwise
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
        marked, caseless = self._splitter.mark(document.text)
        tokens, edges = self._tokeniser.tokens_and_edges(BOUNDARY + marked + BOUNDARY, offset=-1)
        if document.sentences is not None:
            tokens, edges, caseless = _given_tokens(marked, edges, document.sentences)
        words = list(map(self._vocabulary.__getitem__, tokens))
        symbols = list(map(_symbol, words))
        for token in compress(range(1, len(words)), map(_opens, words)):
            symbols[token] = symbols[token][_START]
        for start, end in caseless:
            first, after = (bisect_left(edges, start) + 1) // 2, (bisect_left(edges, end) + 1) // 2
            symbols[first:after] = [symbol[_CASELESS] for symbol in symbols[first:after]]
        return Analysis(document, words, symbols, edges)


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
