"""XML of the user's own. ENAMEX, TIMEX and NUMEX are added in place."""

from collections.abc import Iterable, Iterator
from typing import IO, NoReturn

from nomen.core.document import Document, Entity
from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.formats.output import File
from nomen.formats.xml.markup import in_place
from nomen.formats.xml.markup.excerpt import Excerpt
from nomen.formats.xml.markup.placing import Place
from nomen.formats.xml.nomen_xml_output import entity_tags
from nomen.storage.files import Input


def read(source: Input, tags: TagSet) -> Iterator[Document]:
    return in_place.read(source, lambda root: [root], tags, is_tei=False)


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    checked = (d if isinstance(d.original, Excerpt) else _refuse(d) for d in documents)
    in_place.write(checked, out, _tagged, "any-xml")


def files(documents: Iterable[Document]) -> Iterator[File]:
    return in_place.files(documents, _tagged, _refuse)


def _tagged(document: Document, excerpt: Excerpt) -> bytes:
    return excerpt.tagged(document, _tags)


def _tags(entity: Entity, places: list[Place]) -> list[tuple[str, str]]:
    opening, closing = entity_tags(entity)
    if len(places) == 1:
        return [(opening, closing)]
    return [(f'{opening[:-1]} PART="{part}">', closing) for part in f"I{'M' * (len(places) - 2)}F"]


def _refuse(document: Document) -> NoReturn:
    raise NomenError("any-xml adds tags to XML of your own, and this is none; use --to xml or --to tei", document.id)
