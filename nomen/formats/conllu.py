"""CoNLL-U, with the tag as `name=` in the last column."""

import re
from collections.abc import Iterator

from nomen.document import Document
from nomen.errors import NomenError
from nomen.files import Input
from nomen.formats.column_lines import Block, blocks
from nomen.formats.token_table import Layout, Sentence, documents

LAYOUT = Layout("conllu", ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"))
_TAG = re.compile(r"(?:^|\|)(?:name|NER|NE|ner)=([^|]*)")
_RANGE = re.compile(r"\d+-(\d+)")
_EMPTY_NODE = re.compile(r"\d+\.\d+")
_SPACES_AFTER = re.compile(r"(?:^|\|)SpacesAfter=([^|]*)")
_ESCAPES = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|", "\\": "\\"}


def recognises(head: str) -> bool:
    first = next((line for line in head.splitlines() if line.strip() and line[0] != "#"), "")
    return first.count("\t") == len(LAYOUT.columns) - 1 and first[0].isdecimal()


def read(source: Input) -> Iterator[Document]:
    sentences = (_sentence(block, source.name) for block in blocks(source.lines(), lambda _: True))
    yield from documents(sentences, LAYOUT, source.plain_name)


def _sentence(block: Block, file: str) -> Sentence:
    sentence, rows, gaps = block.sentence(), [], []
    # The last word of a token such as "zum", which stands for several. The text has only the token.
    last_part = 0
    for index, number in block.rows:
        cells = block.lines[index].split("\t")
        if len(cells) < len(LAYOUT.columns) or any(cells[len(LAYOUT.columns) :]):
            raise NomenError(f"{len(cells)} columns, where CoNLL-U has 10 with tabs between", file, number)
        id_, misc = cells[0], cells[9].strip()
        if not cells[1]:
            raise NomenError("no token in column 2", file, number)
        found = _TAG.search(misc)
        tag = found[1] if found else "O"
        if tag in ("B-", "I-"):
            raise NomenError(f"{tag!r} is no tag: expected O, B-LABEL or I-LABEL", file, number)
        if last_part and id_.isdecimal() and int(id_) <= last_part:
            sentence.token_lines[-1].append(index)
            sentence.tags[-1] = tag if sentence.tags[-1] == "O" else sentence.tags[-1]
        elif id_.isdecimal() or not _EMPTY_NODE.fullmatch(id_):
            parts = None if id_.isdecimal() else _RANGE.fullmatch(id_)
            last_part = int(parts[1]) if parts else 0
            rows.append(cells)
            gaps.append(_gap(misc) if "Space" in misc else " ")
            sentence.tokens.append(cells[1])
            sentence.tags.append(tag)
            sentence.token_lines.append([] if parts else [index])
    sentence.rows, sentence.gaps = rows, gaps
    return sentence


def _gap(misc: str) -> str:
    if spaces := _SPACES_AFTER.search(misc):
        return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), spaces[1])
    return "" if "SpaceAfter=No" in misc else " "
