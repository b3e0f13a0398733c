"""From inputs to one output, in any formats, with something done to the documents on the way."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from nomen.core.corrections import UNSENT
from nomen.core.document import Document, Origin
from nomen.core.tags import BUILT_IN, TagSet
from nomen.formats.choosing import asked, input_format, named_writer, output_format, styled
from nomen.formats.format import Format
from nomen.formats.linked import Linker, is_linked
from nomen.formats.losses import with_losses_counted
from nomen.formats.output import save, several_files
from nomen.formats.overwriting import Replacement, spare_inputs
from nomen.formats.question import Question
from nomen.formats.states import gold_only
from nomen.formats.table import FORMATS
from nomen.languages.choice import choose
from nomen.storage.files import STDIN, Input

Step = Callable[[Iterable[Document]], Iterable[Document]]


def convert(
    sources: Sequence[Input],
    output: Path | None,
    step: Step = iter,
    *,
    from_: str | None = None,
    to: str | None = None,
    xsd: bool = False,
    tei_style: str | None = None,
    annotated: bool = False,
    tags: TagSet = BUILT_IN,
    force: bool = False,
    later_outputs: Sequence[Path] = (),
    question: Question = Question(),  # noqa: B008
    linker: Linker | None = None,
) -> None:
    """Reads, applies `step` (such as `tagger.tag_many`), and writes to `output` or to standard output.

    Formats that are not named are told from the files. `annotated` says that the tags are what is wanted, and that
    even a .txt file may hold them. Nothing is written if a file is in the way of one of the `later_outputs`.
    """
    readers = [FORMATS[from_] if from_ else input_format(source, annotated=annotated) for source in sources]
    writer = asked(styled(writer_for(readers, output, to), tei_style), question)
    paths = [source.path or STDIN for source in sources]
    replacement_of = partial(Replacement, format_=writer, inputs=paths, force=force, is_tagging=not annotated)
    for path in (output, *later_outputs):
        spare_inputs(chain.from_iterable(map(Format.files_read, readers, paths)), path)
    for path in later_outputs:
        replacement_of(path).check()
    replacement = replacement_of(output)
    read = _checked_documents if annotated else Format.read_to_tag
    documents = chain.from_iterable(
        with_losses_counted(_from(Origin(source.name, reader.name), read(reader, source, tags)), writer, source.name)
        for reader, source in zip(readers, sources, strict=True)
    )
    save(replacement.guarded(with_links(step(documents), writer, linker)), writer, output, xsd=xsd)
    replacement.finish()


def with_links(documents: Iterable[Document], writer: Format, linker: Linker | None) -> Iterable[Document]:
    """With no `linker`, documents are linked only if the writer needs it and they are not yet."""
    if not (linker or writer.needs_links):
        return documents
    link = linker or Linker()

    def with_own(document: Document) -> Document:
        code = choose(document).code
        document = link(document, code) if linker or not is_linked(document) else document
        # JSON Lines does not store the language, which tells a report what is a title and what is a date.
        return replace(document, lang=code) if writer.is_report else document

    return map(with_own, documents)


def _from(origin: Origin, documents: Iterable[Document]) -> Iterator[Document]:
    for document in documents:
        document.origin = origin
        yield document


def _checked_documents(reader: Format, source: Input, tags: TagSet) -> Iterator[Document]:
    """Most formats could not tell what annotators have skipped from what they have approved."""
    return gold_only(reader.read(source, tags), source.name, but=UNSENT)


def writer_for(readers: Iterable[Format], output: Path | None, to: str | None) -> Format:
    """The format in which inputs of these formats go into one output."""
    if to and (output or not FORMATS[to].in_place):
        return named_writer(to, output)
    counts = Counter(readers)
    writer = FORMATS[to] if to else output_format(output, next(iter(counts)) if len(counts) == 1 else FORMATS["text"])
    if not to and writer.is_table and not (output and output.suffix) and (writer.is_binary or counts.total() > 1):
        return FORMATS["xml"]
    if not to and len(counts) > 1 and output and output.suffix and all(reader.is_table for reader in counts):
        return output_format(output, FORMATS["csv"]) if writer.is_table else writer
    if output is None and counts.total() > 1 and writer.in_place and writer in counts:
        # The writer would find out only when the first file has gone out.
        raise several_files(writer.name)
    return writer
