"""What the elements of TEI and XHTML mean for the running text, and where TEI lets a name stand."""

import tomllib

from nomen.storage.resources import GRAMMARS


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


HEADERS = _names("teiHeader header head metadata meta")
NOT_TEXT = _names("teiHeader facsimile standOff idno formula code egXML binaryObject math svg script style")
# Text that interrupts a sentence, and is read after the rest.
ASIDES = _names("note footnote fw del figure stage desc")
LINE_BREAKS = _names("lb pb cb br gap space")
BLOCKS = _names("p ab div head l lg list item table row cell sp speaker u s h1 h2 h3 h4 h5 h6 li td th tr ul ol")
# All that these hold is running text, even where no text stands between the children.
PARAGRAPHS = _names("p ab head l u s seg sentence h1 h2 h3 h4 h5 h6 li td th")
# A tag goes around these, and not inside.
WORDS = _names("w pc c m g token")
# One child of these is read: a preferred one, or else the first.
ALTERNATIVES = _names("choice app")
PREFERRED = _names("corr reg expan lem")

_CONTENT = tomllib.loads((GRAMMARS / "common" / "tei-content.toml").read_text("utf-8"))
TEXT_ONLY, SEGMENTED, ELEMENTS_ONLY, NOT_IN_NAMES = (
    _names(_CONTENT[key]) for key in ("text_only", "segmented", "elements_only", "not_in_names")
)
