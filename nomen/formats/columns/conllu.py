"""CoNLL-U, with the tag as `name=` in the last column."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import IO

from nomen.core.document import Document
from nomen.core.tags import BUILT_IN, TagSet
from nomen.errors import NomenError
from nomen.formats import declarations
from nomen.formats.columns.column_lines import Block, blocks, rows_of
from nomen.formats.columns.token_output import Line, as_read, lines_of, on_one_line, put, with_gaps
from nomen.formats.columns.token_table import Layout, Sentence, documents
from nomen.storage.files import Input

LAYOUT = Layout("conllu", ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"))
_WIDTH = len(LAYOUT.columns)
_TAG = re.compile(r"(?:^|\|)(?:name|NER|NE|ner)=([^|]*)")
_ROW = re.compile(r"^(?=\d)", re.MULTILINE)
_RANGE = re.compile(r"\d+-(\d+)")
_EMPTY_NODE = re.compile(r"\d+\.\d+")
_ESCAPES = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|", "\\": "\\"}


def recognises(head: str) -> bool:
    first = next((line for line in head.splitlines() if line.strip() and line[0] != "#"), "")
    return first.count("\t") == _WIDTH - 1 and first[0].isdecimal()


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    sentences = (_sentence(block, source.name) for block in blocks(rows_of(source), lambda _: True, _is_outside))
    yield from documents(sentences, replace(LAYOUT, tags=tags), source.plain_name)


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    for document in documents:
        lines = lines_of(document)
        sentences = as_read(document, lines, "conllu")
        first = next(sentences) if sentences else None
        written = _blocks(document, lines)
        if sentences and first and first.lines:
            written = map(_retagged, chain([first], sentences), map(Line.tags, lines))
        for number, block in enumerate(written):
            put(block if number else _declaring(document, block), out)


def _declaring(document: Document, written: str) -> str:
    """The declaration is the first sentence's last comment."""
    if not document.new_tags:
        return written
    return _ROW.sub(declarations.comment(document.tag_set), declarations.COMMENT.sub("", written), count=1)


def _sentence(block: Block, file: str) -> Sentence:
    indexes = block.rows
    if not indexes:
        return block.sentence([], [], [])
    # One split for the whole sentence. A line with another number of cells puts the ids out of step.
    cells = "\t".join(map(block.lines.__getitem__, indexes)).split("\t")
    is_plain = len(cells) == _WIDTH * len(indexes) and "".join(cells[::_WIDTH]).isdecimal() and all(cells[1::_WIDTH])
    if not is_plain:
        cells = [cell for index in indexes for cell in _checked(block.lines[index], file, block.first + index)]
    miscs = cells[_WIDTH - 1 :: _WIDTH]
    tags = list(map(_tag, miscs))
    if wrong := next((tag for tag in ("B-", "I-") if tag in tags), None):
        number = block.first + indexes[tags.index(wrong)]
        raise NomenError(f"{wrong!r} is no tag: expected O, B-LABEL or I-LABEL", file, number)
    sentence = block.sentence(cells[1::_WIDTH], tags, list(zip(*[iter(cells)] * _WIDTH, strict=True)))
    sentence.token_lines = list(zip(indexes, strict=True))
    if declared := declarations.COMMENT.search("\n".join(block.lines[: indexes[0]])):
        sentence.new_tags = declarations.with_declared(BUILT_IN, declared[1], file, block.first).new
    if not is_plain:
        _keep_surface_tokens(sentence)
        miscs = [row[-1] for row in sentence.rows]
    sentence.gaps = list(map(_gap, miscs))
    if "Spaces" in "".join(miscs):
        # These are exact, and `# text` is not.
        sentence.text, sentence.before, sentence.after = "", _spaces("Before", miscs[0]), _spaces("After", miscs[-1])
    return sentence


def _is_outside(line: str) -> bool:
    return line.partition("\t")[0].isdecimal() and _tag(line.rpartition("\t")[2]) == "O"


def _checked(line: str, file: str, number: int) -> list[str]:
    cells = line.split("\t")
    if len(cells) < _WIDTH or any(cells[_WIDTH:]):
        raise NomenError(f"{len(cells)} columns, where CoNLL-U has {_WIDTH} with tabs between", file, number)
    if not cells[1]:
        raise NomenError("no token in column 2", file, number)
    return cells[:_WIDTH]


def _keep_surface_tokens(sentence: Sentence) -> None:
    """The text has a token such as "zum", but not the words that it stands for, and no empty nodes."""
    rows: list[Sequence[str]] = []
    tags: list[str] = []
    token_lines: list[list[int]] = []
    last_part = 0
    for row, tag, lines in zip(sentence.rows, sentence.tags, sentence.token_lines, strict=True):
        if last_part and row[0].isdecimal() and int(row[0]) <= last_part:
            token_lines[-1] += lines
            tags[-1] = tag if tags[-1] == "O" else tags[-1]
        elif not _EMPTY_NODE.fullmatch(row[0]):
            parts = _RANGE.fullmatch(row[0])
            last_part = int(parts[1]) if parts else 0
            rows.append(row)
            tags.append(tag)
            token_lines.append([] if parts else list(lines))
    sentence.tokens, sentence.tags = [row[1] for row in rows], tags
    sentence.rows, sentence.token_lines = rows, token_lines


@lru_cache(maxsize=4096)
def _tag(misc: str) -> str:
    found = _TAG.search(misc.strip())
    return found[1] if found else "O"


@lru_cache(maxsize=4096)
def _gap(misc: str) -> str:
    return _spaces("After", misc.strip()) or ("" if "SpaceAfter=No" in misc else " ")


@lru_cache(maxsize=4096)
def _spaces(side: str, misc: str) -> str:
    found = re.search(rf"(?:^|\|)Spaces{side}=([^|]*)", misc)
    return re.sub(r"\\(u[0-9A-Fa-f]{4}|.)", _unescaped, found[1]) if found else ""


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else _ESCAPES.get(escape[1], escape[0])


def _retagged(sentence: Sentence, tags: list[str]) -> str:
    lines = list(sentence.lines)
    for indexes, tag in zip(sentence.token_lines, tags, strict=True):
        for index in indexes:
            cells = lines[index].split("\t")[:_WIDTH]
            misc = cells[-1].strip()
            if found := _TAG.search(misc):
                cells[-1] = misc[: found.start(1)] + tag + misc[found.end(1) :]
            else:
                cells[-1] = f"name={tag}" if misc in ("", "_") else f"{misc}|name={tag}"
            lines[index] = "\t".join(cells)
            tag = tag if tag == "O" else f"I{tag[1:]}"
    return "\n".join(lines) + ("\n" if sentence.runs_on else "\n\n")


def _blocks(document: Document, lines: Sequence[Line]) -> Iterator[str]:
    text, id_ = document.text, " ".join(document.id.split())
    opening = f"# newdoc id = {id_}\n" if id_ else "# newdoc\n"
    for number, (line, gaps) in enumerate(with_gaps(text, lines), 1):
        spacing = list(map(_spacing, gaps))
        # Nothing after the last token would be read as a line end.
        spacing[-1] = f"SpacesAfter={_escaped(gaps[-1])}|" if gaps[-1] else ""
        if number == 1 and line.spans[0][0]:
            spacing[0] += f"SpacesBefore={_escaped(text[: line.spans[0][0]])}|"
        written = text[line.spans[0][0] : line.spans[-1][1]]
        tokens = line.tokens if written.isprintable() else list(map(on_one_line, line.tokens))
        comments = f"# sent_id = {id_.replace(' ', '_')}-{number}\n# text = {' '.join(written.split())}\n"
        fragments = ["", "", "\t_" * 7 + "\t", "", "name=", "", "\n"] * len(gaps)
        fragments[0::7], fragments[1::7], fragments[3::7], fragments[5::7] = (
            _ids(len(gaps)),
            tokens,
            spacing,
            line.tags(),
        )
        yield opening * (number == 1) + comments + "".join(fragments) + "\n"


@lru_cache(maxsize=256)
def _ids(length: int) -> list[str]:
    return [f"{number}\t" for number in range(1, length + 1)]


@lru_cache(maxsize=256)
def _spacing(gap: str) -> str:
    return {" ": "", "": "SpaceAfter=No|"}.get(gap, f"SpacesAfter={_escaped(gap)}|")


def _escaped(gap: str) -> str:
    letters = {space: letter for letter, space in _ESCAPES.items()}
    return "".join("\\" + letters.get(space, f"u{ord(space):04X}") for space in gap)
