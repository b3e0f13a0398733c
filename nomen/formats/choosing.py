"""Tells which format a file is in, and which an output should be in."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from nomen.errors import NomenError
from nomen.formats.format import Format
from nomen.formats.project_layout import project_of
from nomen.formats.question import Question
from nomen.formats.table import FORMATS
from nomen.storage.files import Input, without_compression
from nomen.storage.kinds import Kind, kind_of
from nomen.storage.sample import Sample

_READABLE = [format_ for format_ in FORMATS.values() if format_.reads]
_MEMBERS_TO_JUDGE_BY = 5


def input_format(source: Input, *, annotated: bool = False, default: str = "text") -> Format:
    """The format by the file's kind, then by its name, and by its content where the name is not enough.

    Where a .txt file or a file with no known suffix is `annotated`, its content tells. Otherwise it is `default`.
    """
    if source.is_folder and project_of(Path(source.name)):
        return FORMATS["inception"]
    sample = Sample(source)
    kind = kind_of(sample)
    if kind and kind.is_sure:
        return _reader_of(kind, source)
    # A damaged file is for its reader to tell of. Text that is called a.pdf is text.
    named = _named(sample.suffix, sample.is_binary or not sample.text) or _named(".xml" * sample.says_it_is_xml)
    if len(named) == 1:
        return named[0]
    if not (named or annotated or kind):
        return FORMATS["jsonl" if source.text_column and sample.text.startswith("{") else default]
    head = _with_whole_first_line(source)
    for format_ in named or _READABLE:
        if format_.by_content and format_.code.recognises(head) and _holds_its_files(source, format_, sample):
            return format_
    if kind:
        return _reader_of(kind, source)
    fallbacks = named or [format_ for format_ in _READABLE if format_.first_mark == (head.lstrip()[:1] or None)]
    return min(fallbacks, key=lambda format_: format_.by_content, default=FORMATS[default])


def is_plain_zip(source: Input) -> bool:
    """Whether it is a zip file that is neither a document nor an annotation tool's export."""
    if not source.start().startswith(b"PK\x03\x04"):
        return False
    sample = Sample(source)
    if not ((kind := kind_of(sample)) and kind.name == "zip"):
        return False
    head = source.head()
    return not any(each.code.recognises(head) and _holds_its_files(source, each, sample) for each in _named(".zip"))


def output_format(path: Path | None, source: Format) -> Format:
    """The format that the output's name asks for, or else the one that suits the input's format."""
    suited = FORMATS[source.comes_out_as or (source.name if source.writes else "xml")]
    suffix = without_compression(path).suffix.lower() if path else ""
    named = [
        format_
        for format_ in FORMATS.values()
        if format_.writes and suffix in format_.suffixes and not format_.only_by_name
    ]
    if suffix in (".txt", ".zip") or not named:
        return suited
    if suited in named:
        return suited
    if source.is_table and (tables := [format_ for format_ in named if format_.is_table and not format_.is_report]):
        return tables[0]
    return source if source in named and source.suffixes[0] == suffix else named[0]


def styled(writer: Format, tei_style: str | None) -> Format:
    if tei_style and not writer.styles:
        raise NomenError(f"--tei-style is for TEI, and the output is {writer.name}; add --to tei")
    return writer.in_style(tei_style)


def named_writer(name: str, path: Path | None) -> Format:
    """The format that `--to` names."""
    other = FORMATS.get(FORMATS[name].also_as)
    return other if other and path and without_compression(path).suffix.lower() in other.suffixes else FORMATS[name]


def asked(writer: Format, question: Question) -> Format:
    given = {key: value for key, value in vars(question).items() if value}
    for key in sorted(given.keys() - writer.heeds):
        heeding = ", ".join(each.name for each in FORMATS.values() if key in each.heeds)
        option = "--" + key.replace("_", "-").removesuffix("s")
        raise NomenError(f"{option} is for --to {heeding}, and the output is {writer.name}")
    return replace(writer, question=replace(writer.question, **given)) if given else writer


def _holds_its_files(source: Input, format_: Format, sample: Sample) -> bool:
    """In a zip file, a name that ends in .json or .tsv does not show that an annotation tool wrote it."""
    suffix = format_.suffixes[0]
    if not (sample.is_zip and suffix in (".json", ".tsv")):
        return True
    files = islice(source.members((suffix,)), _MEMBERS_TO_JUDGE_BY)
    with suppress(NomenError):
        return any(format_.code.recognises(file.head()) for file in files)
    return False


def _with_whole_first_line(source: Input) -> str:
    """In JSON Lines, what tells the format may come after a long text."""
    head = source.head()
    if head.startswith("{") and "\n" not in head:
        # A fault is for the reader to tell.
        with suppress(NomenError):
            return next(source.lines())
    return head


def _named(suffix: str, may_be_damaged: bool = False) -> list[Format]:
    named = [format_ for format_ in _READABLE if suffix in format_.suffixes and suffix != ".txt"]
    return [format_ for format_ in named if may_be_damaged or not format_.only_by_kind]


def _reader_of(kind: Kind, source: Input) -> Format:
    if not (readers := [format_ for format_ in _READABLE if kind.name in format_.kinds]):
        raise kind.refusal(source.name)
    return next((each for each in readers if source.plain_name.lower().endswith(each.suffixes)), readers[0])
