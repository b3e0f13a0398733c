"""Sentences, for formats that want them marked."""

from bisect import bisect_left
from functools import cache
from itertools import accumulate

from nomen.core.document import Document, Span
from nomen.core.nesting import all_spans
from nomen.lists.loading import Lists
from nomen.text.language import DEFAULT_LANGUAGE, language_codes, load_language
from nomen.text.segmenter import Segmenter


def sentence_spans(document: Document) -> list[Span]:
    """The document's own sentences, or else the tagger's. Those that an entity runs across are joined."""
    sentences = sentence_tokens(document) if document.sentences is None else document.sentences
    spans = [(tokens[0][0], tokens[-1][1]) for tokens in sentences if tokens]
    marked = list(all_spans(document.entities))
    starts, reaches = [span.start for span in marked], list(accumulate((span.end for span in marked), max, initial=0))
    joined: list[Span] = []
    for start, end in spans:
        if joined and reaches[bisect_left(starts, joined[-1][1])] > start:
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def sentence_tokens(document: Document) -> list[list[Span]]:
    """The tagger's tokens, by sentence."""
    return _segmenter(document.lang).sentences(document.text)


@cache
def _segmenter(lang: str) -> Segmenter:
    return Lists(load_language(lang if lang in language_codes() else DEFAULT_LANGUAGE)).segmenter()
