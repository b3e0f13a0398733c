"""Text with the names in colour, for a terminal."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import IO

from nomen.core.document import Document
from nomen.formats.rendering import marked_ansi, printable


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    rest = iter(documents)
    first = list(islice(rest, 2))
    for document in chain(first, rest):
        text = marked_ansi(document).removesuffix("\n") + "\n"
        out.write((text if len(first) == 1 else f"\x1b[1;4m{printable(document.id)}\x1b[0m\n{text}\n").encode())
