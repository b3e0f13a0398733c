"""CoNLL-U, with the tag as `name=` in the last column."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import IO

from nomen.document import Document
from nomen.errors import NomenError
from nomen.files import Input
from nomen.formats.column_lines import Block, blocks
from nomen.formats.token_output import Line, as_read, gaps_after, lines_of, on_one_line, put
from nomen.formats.token_table import Layout, Sentence, documents

LAYOUT = Layout("conllu", ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"))
_TAG = re.compile(r"(?:^|\|)(?:name|NER|NE|ner)=([^|]*)")
_RANGE = re.compile(r"\d+-(\d+)")
_EMPTY_NODE = re.compile(r"\d+\.\d+")
_ESCAPES = {"s": " ", "t": "\t", "r": "\r", "n": "\n", "p": "|", "\\": "\\"}


def recognises(head: str) -> bool:
    first = next((line for line in head.splitlines() if line.strip() and line[0] != "#"), "")
    return first.count("\t") == len(LAYOUT.columns) - 1 and first[0].isdecimal()


def read(source: Input) -> Iterator[Document]:
    sentences = (_sentence(block, source.name) for block in blocks(source.lines(), lambda _: True))
    yield from documents(sentences, LAYOUT, source.plain_name)


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    for document in documents:
        lines = lines_of(document)
        sentences = as_read(document, lines, "conllu")
        if sentences and sentences[0].lines:
            put("".join(_retagged(sentence, line.tags()) for sentence, line in zip(sentences, lines, strict=True)), out)
        elif lines:
            put("".join(_blocks(document, lines)), out)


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
    if any("Spaces" in row[9] for row in rows):
        # These are exact, and `# text` is not.
        sentence.text, sentence.before, sentence.after = (
            "",
            _spaces("Before", rows[0][9]),
            _spaces("After", rows[-1][9]),
        )
    return sentence


def _gap(misc: str) -> str:
    return _spaces("After", misc) or ("" if "SpaceAfter=No" in misc else " ")


def _spaces(side: str, misc: str) -> str:
    found = re.search(rf"(?:^|\|)Spaces{side}=([^|]*)", misc)
    return re.sub(r"\\(u[0-9A-Fa-f]{4}|.)", _unescaped, found[1]) if found else ""


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else _ESCAPES.get(escape[1], escape[0])


def _retagged(sentence: Sentence, tags: list[str]) -> str:
    lines = list(sentence.lines)
    for indexes, tag in zip(sentence.token_lines, tags, strict=True):
        for index in indexes:
            cells = lines[index].split("\t")[: len(LAYOUT.columns)]
            misc = cells[-1].strip()
            if found := _TAG.search(misc):
                cells[-1] = misc[: found.start(1)] + tag + misc[found.end(1) :]
            else:
                cells[-1] = f"name={tag}" if misc in ("", "_") else f"{misc}|name={tag}"
            lines[index] = "\t".join(cells)
            tag = tag if tag == "O" else f"I{tag[1:]}"
    return "\n".join(lines) + "\n\n"


def _blocks(document: Document, lines: list[Line]) -> Iterator[str]:
    text, id_ = document.text, " ".join(document.id.split())
    yield f"# newdoc id = {id_}\n" if id_ else "# newdoc\n"
    for number, (line, gaps) in enumerate(zip(lines, gaps_after(text, lines), strict=True), 1):
        spacing = list(map(_spacing, gaps))
        # Nothing after the last token would be read as a line end.
        spacing[-1] = f"SpacesAfter={_escaped(gaps[-1])}|" if gaps[-1] else ""
        if number == 1 and line.spans[0][0]:
            spacing[0] += f"SpacesBefore={_escaped(text[: line.spans[0][0]])}|"
        written = text[line.spans[0][0] : line.spans[-1][1]]
        tokens = line.tokens if written.isprintable() else map(on_one_line, line.tokens)
        yield f"# sent_id = {id_.replace(' ', '_')}-{number}\n# text = {' '.join(written.split())}\n"
        rows = enumerate(zip(tokens, spacing, line.tags(), strict=True), 1)
        yield "".join([f"{n}\t{token}\t_\t_\t_\t_\t_\t_\t_\t{space}name={tag}\n" for n, (token, space, tag) in rows])
        yield "\n"


@lru_cache(maxsize=256)
def _spacing(gap: str) -> str:
    return {" ": "", "": "SpaceAfter=No|"}.get(gap, f"SpacesAfter={_escaped(gap)}|")


def _escaped(gap: str) -> str:
    letters = {space: letter for letter, space in _ESCAPES.items()}
    return "".join("\\" + letters.get(space, f"u{ord(space):04X}") for space in gap)
