"""The letter classes of the tokeniser's regular expressions."""

import tomllib

from nomen.storage.resources import GRAMMARS

_CLASSES: dict[str, str] = tomllib.loads((GRAMMARS / "common" / "letters.toml").read_text("utf-8"))
SMALL = _CLASSES["small"] + _CLASSES["old_small"]
LARGE = _CLASSES["large"]
# Those that need no normalising.
PLAIN = _CLASSES["small"] + LARGE
