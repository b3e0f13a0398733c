"""The `custom` attribute of PAGE, as Transkribus writes it: `readingOrder {index:0;} place {offset:2; length:4;}`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nomen.formats.pages.marks import signed_type

SIGNED = "nomen"
_KINDS = {"PRS": "person", "LOC": "place", "ORG": "organization", "TME": "date", "WRK": "work"}
_KINDS |= {"EVN": "event", "OBJ": "object", "MSR": "measure"}
_TAG = re.compile(r"(?<!\s)\s*+(?<![^\s}])([^\s{}]++)\s*+\{([^{}]*+)\}")
_ESCAPED = re.compile(r"\\u([0-9a-fA-F]{4})")
_TO_ESCAPE = re.compile(r"""[\0- :;{}\\"'&<>]""")


class Tag(NamedTuple):
    kind: str
    properties: dict[str, str]
    # With the white space before it.
    written: str

    @property
    def signed(self) -> str:
        """nomen's signature, unless a person has changed the tag's kind since."""
        signed = self.properties.get(SIGNED, "")
        return signed if kind_of(signed_type(signed)) == self.kind else ""


def kind_of(type_: str) -> str:
    return _KINDS.get(type_, type_.lower())


def tags_in(custom: str) -> Iterator[Tag]:
    for found in _TAG.finditer(custom):
        pairs = (pair.partition(":") for pair in found[2].split(";"))
        yield Tag(found[1], {key.strip(): _unescaped(value.strip()) for key, _, value in pairs}, found[0])


def written(kind: str, properties: dict[str, object]) -> str:
    """It needs no further escaping in XML."""
    pairs = " ".join(f"{key}:{_escaped(str(value))};" for key, value in properties.items() if value != "")
    return f"{_escaped(kind)} {{{pairs}}}"


def _escaped(value: str) -> str:
    return _TO_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", value)


def _unescaped(value: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
