"""Keeps files of the same text in step, where annotators have skipped some of the documents in one of them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, takewhile
from pathlib import Path

from nomen.core.corrections import is_gold
from nomen.core.document import Document
from nomen.corpora import corpus_files
from nomen.formats.columns.token_table import TokenTable


def unchecked_texts(paths: Iterable[Path], read_all: Callable[[Path], Iterable[Document]]) -> set[str]:
    """Those that one of the corpora has only as unchecked tasks. A pipe can be read only once, and is passed over."""
    texts: set[str] = set()
    for path in paths:
        files = map(read_all, filter(Path.is_file, corpus_files(path)))
        # Token formats have no such tasks, and are slow to read.
        documents = chain.from_iterable(takewhile(lambda d: not isinstance(d.original, TokenTable), f) for f in files)
        verdicts = {(_visible(document), is_gold(document)) for document in documents}
        texts.update(text for text, _ in verdicts if (text, True) not in verdicts)
    return texts


def in_step(paths: Iterable[Path], read: Callable[..., Iterator[Document]]) -> Callable[[Path], Iterator[Document]]:
    """`read_corpus` for only the texts that all of the annotators have checked."""
    skipped = unchecked_texts(paths, lambda file: read(file, unchecked=True))
    return lambda path: without(skipped, read(path))


def without(texts: set[str], documents: Iterable[Document]) -> Iterator[Document]:
    return (document for document in documents if not texts or _visible(document) not in texts)


def _visible(document: Document) -> str:
    return "".join(document.text.split())
