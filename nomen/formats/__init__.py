"""The file formats. Each is a module with `read(source)`, `write(documents, out)` or both, imported when used."""

import importlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from nomen.document import Document
from nomen.files import Input, without_compression


@dataclass(frozen=True)
class Format:
    name: str
    module: str
    suffixes: tuple[str, ...] = ()
    reads: bool = True
    writes: bool = True

    def read(self, source: Input) -> Iterator[Document]:
        yield from importlib.import_module(f"{__name__}.{self.module}").read(source)

    def write(self, documents: Iterable[Document], out: IO[bytes]) -> None:
        importlib.import_module(f"{__name__}.{self.module}").write(documents, out)


FORMATS = {
    format_.name: format_
    for format_ in (
        Format("text", "text", (".txt",), writes=False),
        Format("jsonl", "jsonl", (".jsonl", ".ndjson")),
        Format("xml", "nomen_xml", (".xml",), reads=False),
    )
}


def format_of(path: Path | None, default: str) -> Format:
    suffix = without_compression(path).suffix.lower() if path else ""
    return next((format_ for format_ in FORMATS.values() if suffix in format_.suffixes), FORMATS[default])
