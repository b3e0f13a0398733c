"""Puts texts into one file of Sparv's XML, each among the elements that it stood in."""

import shutil
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from tempfile import SpooledTemporaryFile
from typing import IO

from nomen.formats.xml.sparv_frame import Ancestor, Ancestors, Frame, Piece

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
_CORPUS = (Ancestor(-1, b"<corpus>\n", b"</corpus>"),)
_SPOOL_BYTES = 1 << 24

# A text's XML, in parts, with its frame if it came from such a file.
Text = tuple[Iterable[bytes], Frame | None]


def write_texts(texts: Iterable[Text], out: IO[bytes]) -> None:
    """One file keeps its root. Several go, each with its root, into a <corpus>, which may be that of the first."""
    files = (_pieces(group) for _, group in groupby(texts, lambda text: text[1] and text[1].file))
    first = next(files, iter([(_CORPUS, b"")]))
    prolog = []
    while not (piece := next(first))[0] and piece[1].startswith((b"<!", b"<?")):
        prolog.append(piece[1])
    out.writelines([_DECLARATION, *prolog])
    first, root = chain([piece], first), piece[0][:1]
    if root and root[0].end_tag == _CORPUS[0].end_tag:
        _write(_inside(root, chain([first], files)), out)
    else:
        # Whether its root stays the root is known only at its end.
        with SpooledTemporaryFile(_SPOOL_BYTES) as held:
            _write(first, held)
            held.seek(0)
            if (second := next(files, None)) is None:
                shutil.copyfileobj(held, out)
            else:
                blocks = (((), block) for block in iter(lambda: held.read(_SPOOL_BYTES), b""))
                _write(_inside(_CORPUS, chain([blocks, second], files)), out)
    out.write(b"\n")


def _pieces(texts: Iterable[Text]) -> Iterator[Piece]:
    for parts, frame in texts:
        yield from frame.before if frame else ()
        yield from ((frame.ancestors if frame else _CORPUS, part) for part in parts)
        yield from frame.after if frame else ()


def _inside(root: Ancestors, files: Iterable[Iterable[Piece]]) -> Iterator[Piece]:
    """A file's own root is left out where it says no more than this one."""
    same = (root[0].start_tag.strip(), _CORPUS[0].start_tag.strip())
    for pieces in files:
        for ancestors, content in pieces:
            is_repeated = bool(ancestors) and ancestors[0].start_tag.strip() in same
            yield root + ancestors[is_repeated:], content
        yield root, b""


def _write(pieces: Iterable[Piece], out: IO[bytes]) -> None:
    unclosed: Ancestors = ()
    for ancestors, content in chain(pieces, [((), b"")]):
        if ancestors != unclosed:
            shared = sum(own == other for own, other in zip(ancestors, unclosed, strict=False))
            out.writelines(ancestor.end_tag for ancestor in reversed(unclosed[shared:]))
            out.writelines(ancestor.start_tag for ancestor in ancestors[shared:])
            unclosed = ancestors
        out.write(content)
