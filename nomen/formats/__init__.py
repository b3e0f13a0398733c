"""The file formats. Each is a module, imported when used, with those of these functions that its row promises:

read(source) -> documents           recognises(head) -> bool
write(documents, out)               files(documents) -> (file name, bytes) pairs
write_named(documents, out, path) -> the files that belong beside `path`, where a format has such
"""

import importlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import IO, Any

from nomen.document import Document
from nomen.files import Input, without_compression


@dataclass(frozen=True)
class Format:
    name: str
    module: str
    # The first is the one that new files get.
    suffixes: tuple[str, ...] = ()
    reads: bool = True
    writes: bool = True
    # It shares a suffix, and claims a file only if `recognises` says yes to the file's first lines.
    by_content: bool = False
    # A document is a file of its own, or several, and `files` gives them.
    file_each: bool = False
    # What its documents are written as, unless the user says. Empty means the same format, or XML if it is read only.
    comes_out_as: str = ""
    # Arguments for `write`, where formats share a module.
    settings: tuple[tuple[str, str], ...] = ()
    # It tags every token and does not say who did, so tagging starts afresh. Other formats keep a person's tags.
    retagged: bool = False

    @property
    def code(self) -> ModuleType:
        return importlib.import_module(f"{__name__}.{self.module}")

    def read(self, source: Input) -> Iterator[Document]:
        yield from self.code.read(source)

    def read_to_tag(self, source: Input) -> Iterator[Document]:
        for document in self.read(source):
            if self.retagged:
                document.entities = []
            yield document

    def write(self, documents: Iterable[Document], out: IO[bytes], **options: Any) -> None:
        self.code.write(documents, out, **dict(self.settings), **options)


# Among those that share a suffix, the first that fits is taken.
FORMATS = {
    format_.name: format_
    for format_ in (
        Format("text", "text", (".txt",), file_each=True, comes_out_as="xml"),
        Format("jsonl", "jsonl", (".jsonl", ".ndjson", ".json"), comes_out_as="xml"),
        Format("xml", "nomen_xml", (".xml",), by_content=True),
        Format(
            "suc-sgml",
            "suc_sgml",
            (".sgml", ".sgm", ".xml"),
            writes=False,
            by_content=True,
            comes_out_as="sparv",
            retagged=True,
        ),
        Format("tei", "tei", (".xml", ".tei"), by_content=True, file_each=True),
        Format("brat", "brat", (".ann", ".zip"), by_content=True, file_each=True, comes_out_as="xml"),
        Format("xmi", "xmi", (".xmi", ".xml", ".zip"), by_content=True, file_each=True, comes_out_as="xml"),
        Format("any-xml", "any_xml", (".xml", ".xhtml"), file_each=True),
        Format(
            "label-studio", "label_studio", (".json", ".jsonl"), by_content=True, file_each=True, comes_out_as="xml"
        ),
        Format("docx", "word", (".docx",), writes=False),
        Format("csv", "mentions", (".csv",), reads=False),
        Format("index", "name_index", (".csv",), reads=False),
        Format("html", "html_page", (".html", ".htm"), reads=False),
        Format("ansi", "ansi", (".ansi",), reads=False),
        Format(
            "conll", "conll", (".conll", ".tsv", ".iob2", ".iob", ".bio", ".conll2003"), by_content=True, retagged=True
        ),
        Format("conll-iob1", "conll", (".iob1",), settings=(("encoding", "iob1"),), retagged=True),
        Format("conll-io", "conll", (".io",), settings=(("encoding", "io"),), retagged=True),
        Format("conllu", "conllu", (".conllu", ".conll"), by_content=True, retagged=True),
        Format("hipe", "hipe", (".tsv",), writes=False, by_content=True, comes_out_as="conll", retagged=True),
        Format("kblab", "kblab", (".jsonl", ".json"), by_content=True, retagged=True),
        Format("sparv", "sparv", (".xml",), by_content=True, retagged=True),
    )
}


def input_format(source: Input, *, annotated: bool = False, default: str = "text") -> Format:
    """The format by the file's name, and by its content where the name is not enough.

    Where a .txt file or a file with no known suffix is `annotated`, its content tells. Otherwise it is `default`.
    """
    suffix = _suffix(source.path)
    readable = [format_ for format_ in FORMATS.values() if format_.reads]
    named = [format_ for format_ in readable if suffix in format_.suffixes and suffix != ".txt"]
    if not named and not annotated:
        return FORMATS[default]
    if len(named) == 1:
        return named[0]
    head = source.head()
    for format_ in named or readable:
        if format_.by_content and format_.code.recognises(head):
            return format_
    fallbacks = named or [format_ for format_ in readable if format_.name == _by_first_mark(head)]
    return min(fallbacks, key=lambda format_: format_.by_content, default=FORMATS[default])


def output_format(path: Path | None, source: Format) -> Format:
    """The format that the output's name asks for, or else the one that suits the input's format."""
    suited = FORMATS[source.comes_out_as or (source.name if source.writes else "xml")]
    suffix = _suffix(path)
    named = [format_ for format_ in FORMATS.values() if format_.writes and suffix in format_.suffixes]
    if suffix in (".txt", ".zip") or not named:
        return suited
    if suited in named:
        return suited
    return source if source in named and source.suffixes[0] == suffix else named[0]


def _by_first_mark(head: str) -> str:
    return {"{": "jsonl", "<": "any-xml"}.get(head.lstrip()[:1], "")


def _suffix(path: Path | None) -> str:
    return without_compression(path).suffix.lower() if path else ""
