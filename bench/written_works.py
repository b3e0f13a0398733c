"""Reads the Written Work Corpus: running text from culture pages, with BILOU tags on titles and on nothing else."""

import gzip
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from nomen.core.document import Document, Entity

# The articles' edges are not marked, so the text is cut into pieces of about an article's length.
_SENTENCES = 40
_QUOTATION_MARKS = frozenset("”“\"'’")
# What the corpus's tokeniser made of straight quotation marks.
_RESTORED = {"``": '"', "''": '"'}
_TAGS = {"BOOK": "WRK/WRT", "TV": "WRK/RTV", "RADIO": "WRK/RTV", "GAME": "OBJ/CMP"}
_OTHER_TAG = "WRK/WAA"
# Each token stands for the first letter of its tag here. A few tags are mistyped.
_TITLE = re.compile("B[IL]*?L|BI*|U")

Row = tuple[str, str]


def read_written_works(path: Path) -> Iterator[Document]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = [(token, tag.strip()) for token, _, tag in (line.partition("\t") for line in lines)]
    sentences = [list(group) for is_tagged, group in groupby(rows, lambda row: bool(row[1])) if is_tagged]
    for first in range(0, len(sentences), _SENTENCES):
        yield _document(sentences[first : first + _SENTENCES], f"{path.name}:{first + 1}")


def _document(sentences: list[list[Row]], id_: str) -> Document:
    text, spans, titles = "", [], []
    for sentence in sentences:
        tokens = []
        for token, _ in sentence:
            word = _RESTORED.get(token, token)
            tokens.append((len(text), len(text) + len(word)))
            text += word + " "
        text = text[:-1] + "\n"
        spans.append(tokens)
        for title in _TITLE.finditer("".join(tag[0] for _, tag in sentence)):
            words = [span for span in tokens[slice(*title.span())] if text[slice(*span)] not in _QUOTATION_MARKS]
            if words:
                start, end = words[0][0], words[-1][1]
                tag = _TAGS.get(sentence[title.start()][1][2:], _OTHER_TAG)
                type_, subtype = tag.split("/")
                titles.append(Entity(start, end, text[start:end], type_, subtype, label=tag))
    return Document(text, id_, entities=titles, sentences=spans)
