"""What `--xsd` adds: which XSD nomen's XML points at, and the copies that lie beside it."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from nomen.core.document import Document
from nomen.errors import NomenError
from nomen.storage.resources import SCHEMAS

SCHEMA_FOLDER = "nomen-schemas"


def xsd_name(has_new_tags: bool) -> str:
    """XSD 1.0 cannot look at a declaration, so only the files that have one get the schema that lets new tags in."""
    return "nomen-new-tags.xsd" if has_new_tags else "nomen.xsd"


def with_xsd(documents: Iterable[Document], folder: str) -> tuple[Iterator[Document], str]:
    """The documents, and the address of their XSD. The root is written first, so the first document decides."""
    first = list(islice(rest := iter(documents), 1))
    has_new_tags = any(document.new_tags for document in first)

    def checked(document: Document) -> Document:
        if document.new_tags and not has_new_tags:
            options = " ".join(f"--new-tag {tag}" for tag in document.new_tags)
            raise NomenError(f"only a later document declares tags of its own, so --xsd needs {options}")
        return document

    return chain(first, map(checked, rest)), f"{folder}/{xsd_name(has_new_tags)}"


def schema_files() -> list[tuple[str, bytes]]:
    return [(f"{SCHEMA_FOLDER}/{file.name}", file.read_bytes()) for file in SCHEMAS.glob("*.xsd")]
