"""Tells an annotation tool's settings from a user's file with a like name, such as site-config.xml."""

from nomen.errors import NomenError
from nomen.formats.table import TOOL_SETTINGS
from nomen.storage.files import Input
from nomen.storage.sample import Sample

# Label Studio's labelling interface, and UIMA's type system.
_XML_ROOTS = ("View", "typeSystemDescription")
_ENDINGS = tuple(name.lower() for name in TOOL_SETTINGS)


def is_named_as_settings(name: str) -> bool:
    return name.lower().endswith(_ENDINGS)


def is_tool_settings(source: Input) -> bool:
    name = source.plain_name.lower()
    if not is_named_as_settings(name):
        return False
    if not name.endswith(".xml"):
        return any(name == ending or name.endswith(f".{ending.lstrip('.')}") for ending in _ENDINGS)
    try:
        return Sample(source).root in _XML_ROOTS
    except NomenError:
        # Reading it as a text tells the user what is wrong.
        return False
