"""Tells which format a file is in, and which an output should be in."""

from pathlib import Path

from nomen.formats.format import Format
from nomen.formats.table import FORMATS
from nomen.storage.files import Input, without_compression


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
    fallbacks = named or [format_ for format_ in readable if format_.first_mark == (head.lstrip()[:1] or None)]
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


def _suffix(path: Path | None) -> str:
    return without_compression(path).suffix.lower() if path else ""
