"""The text that may be learned from."""

import re
import tomllib
from collections.abc import Iterator

from bench.datasets import DATA
from bench.labelling.choosing import HELD_OUT, MORE, author_of, held_out_authors
from bench.labelling.gold import passages_of
from bench.labelling.passages import LABELS
from bench.plans import plan_of
from nomen.core.document import Document
from nomen.corpora import read_corpus


def raw_texts(lang: str) -> Iterator[tuple[str, int, str]]:
    """Each with its source and number. The dev and test documents are left out, with their authors' other books."""
    if not (path := LABELS / lang / "plan.toml").exists():
        return
    plan = tomllib.loads(path.read_text(encoding="utf-8"))
    held_out = [passage for split in HELD_OUT for passage in passages_of(split, lang)]
    documents, authors = {(passage.source, passage.document) for passage in held_out}, held_out_authors(held_out)
    by_source = {source: part for part in plan.get(MORE, plan["genres"]).values() for source in part["sources"]}
    ids = plan.get("by_held_out_authors")
    for source, part in by_source.items():
        for number, document in enumerate(read_corpus(DATA / source)):
            is_held_out = (source, number) in documents or (ids and re.search(ids, document.id))
            if not is_held_out and author_of(document.id, part) not in authors:
                yield source, number, document.text


def corpus_documents(lang: str) -> Iterator[Document]:
    """The train splits of the public corpora whose licences allow it."""
    for corpus in plan_of(lang).corpora:
        yield from corpus.data_set.documents("train") if corpus.gives_words else ()
