"""A document that is a zip file of parts, as EPUB and OpenDocument are."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from nomen.errors import NomenError
from nomen.formats.xml import safe_xml
from nomen.storage.files import Input
from nomen.storage.limits import XML_TREE, Meter

_CHUNK_BYTES = 1 << 20
_HAS_PASSWORD = 1


class Package:
    def __init__(self, source: Input, archive: ZipFile, called: str) -> None:
        self.name, self._archive, self._called = source.name, archive, called
        self._loose = {_loosely(name): name for name in archive.namelist()}
        self._meter = Meter(XML_TREE, "unzipped, its text")

    def __contains__(self, name: str) -> bool:
        return _loosely(name) in self._loose

    def part(self, name: str) -> Input:
        """All the parts that are read count towards one limit, whatever sizes the zip file claims."""
        if name not in self:
            raise self.damaged(f"it lacks {name!r}")
        member = self._archive.NameToInfo.get(name) or self._archive.getinfo(self._loose[_loosely(name)])
        if member.flag_bits & _HAS_PASSWORD:
            raise NomenError("has a password; save a copy without one", self.name)
        # The formats allow no others, and those cannot be unpacked a little at a time.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise self.damaged(f"{name!r} is packed in a way that the format does not allow")
        with self._archive.open(member) as stream:
            chunks = iter(lambda: stream.read(_CHUNK_BYTES), b"")
            data = b"".join(self._meter.count(chunk, self.name) for chunk in chunks)
        return Input(Path(self.name, name.lstrip("/")), data, is_compressed=False)

    def xml(self, name: str) -> safe_xml.Element:
        return safe_xml.parse(self.part(name))

    def damaged(self, cause: str) -> NomenError:
        return NomenError(f"not a sound {self._called}: {cause}", self.name)


@contextmanager
def opened(source: Input, called: str) -> Iterator[Package]:
    with source.archive() as archive:
        yield Package(source, archive, called)


def _loosely(name: str) -> str:
    """As on the disk where it was made. Many programs write names in UTF-8 and do not say so."""
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/")
