"""From inputs to one output, in any formats, with something done to the documents on the way."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path

from nomen.document import Document
from nomen.errors import NomenError
from nomen.files import Input
from nomen.formats import FORMATS, Format, input_format, output_format
from nomen.formats.output import save, several_files

Step = Callable[[Iterable[Document]], Iterable[Document]]


def convert(
    sources: Sequence[Input],
    output: Path | None,
    step: Step = iter,
    *,
    from_: str | None = None,
    to: str | None = None,
    xsd: bool = False,
    annotated: bool = False,
) -> None:
    """Reads, applies `step` (such as `tagger.tag_many`), and writes to `output` or to standard output.

    Formats that are not named are told from the files. `annotated` says that the tags are what is wanted, and that
    even a .txt file may hold them.
    """
    if output and output.is_file() and any(s.path and s.path.exists() and s.path.samefile(output) for s in sources):
        raise NomenError("the output would overwrite an input", output)
    readers = [FORMATS[from_] if from_ else input_format(source, annotated=annotated) for source in sources]
    writer = FORMATS[to] if to else output_format(output, readers[0] if len(set(readers)) == 1 else FORMATS["text"])
    if output is None and len(sources) > 1 and writer.name in ("tei", "any-xml") and writer in readers:
        # The writer would find out only when the first file has gone out.
        raise several_files(writer.name)
    read = Format.read if annotated else Format.read_to_tag
    documents = chain.from_iterable(map(read, readers, sources))
    save(step(documents), writer, output, xsd=xsd)
