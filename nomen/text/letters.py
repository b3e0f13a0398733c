"""The letter classes of the tokeniser's regular expressions."""

import tomllib

from nomen.storage.resources import GRAMMARS

_CLASSES = tomllib.loads((GRAMMARS / "common" / "letters.toml").read_text("utf-8"))
SMALL: str = _CLASSES["small"] + _CLASSES["old_small"]
LARGE: str = _CLASSES["large"]
# Those that need no normalising.
PLAIN: str = _CLASSES["small"] + LARGE
LIGATURES: str = _CLASSES["ligatures"]
OLD_FORMS: dict[str, str] = _CLASSES["old_forms"]
