"""How a file says which tags of a user's own it may hold, so that it is read back with no option."""

import re
from contextlib import suppress
from typing import Any

from nomen.core.document import Document
from nomen.core.tags import TagSet, tag_set
from nomen.errors import NomenError

FIELD = "new_tags"
# XML that follows someone else's schema can always hold a processing instruction.
INSTRUCTION = re.compile(r"""<\?nomen\s+new-tags=["']([^"']*)["']\s*\?>""")
# For files of lines, and tools' settings.
COMMENT = re.compile(rf"^(?:#|<!--) *{FIELD} *= *([\w/ ]*).*\n?", re.MULTILINE)


def with_declared(tags: TagSet, written: str, file: str, line: int | None = None) -> TagSet:
    try:
        return tags.including(written.split())
    except NomenError as error:
        raise NomenError(error.cause, file, line) from None


def instruction(document: Document) -> str:
    return f'<?nomen new-tags="{" ".join(document.new_tags)}"?>' if document.new_tags else ""


def comment(tags: TagSet, form: str = "# {}\n") -> str:
    return form.format(f"{FIELD} = {' '.join(tags.new)}") if tags.new else ""


def from_fields(tags: TagSet, fields: dict[str, Any]) -> TagSet:
    """Takes the declaration out of a JSON object. A field of that name that lists no tags in capitals is the user's."""
    listed = fields.get(FIELD)
    if listed and isinstance(listed, list) and all(isinstance(tag, str) for tag in listed):
        with suppress(NomenError):
            if set(tag_set(listed).new) == set(listed):
                tags = tags.including(listed)
                del fields[FIELD]
    return tags


def fields_of(document: Document) -> dict[str, Any]:
    """The user's fields, and the declaration if there is any."""
    if not document.new_tags:
        return document.fields
    own = {f"original_{key}" if key == FIELD else key: value for key, value in document.fields.items()}
    return own | {FIELD: list(document.new_tags)}
