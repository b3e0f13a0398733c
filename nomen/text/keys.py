"""The normalised forms of a word."""

import re
import unicodedata

from nomen.text import letters

# A hyphen at a line end is the typesetter's before a small letter, and the word's own before a capital.
_TYPESETTING = re.compile(rf"(?<![A-Z\d]{{2}})[-¬=⸗]\s+(?=[{letters.SMALL}])|[¬\s\u00ad\u200b-\u200d\u2060\ufeff]+")
# JSON can hold a lone surrogate, which the lists' UTF-8 cannot.
_PLAIN = str.maketrans(dict.fromkeys("’ʼ´`", "'") | dict.fromkeys("‐‑⸗", "-") | letters.OLD_FORMS) | dict.fromkeys(
    range(0xD800, 0xE000), "\ufffd"
)
_UNUSUAL = re.compile(f"[^!-<>-_a-~{letters.PLAIN}]")


def tidy(token: str) -> str:
    """The token in its own case, with composed letters and none of the typesetter's marks."""
    if (token.isascii() and token.isalnum()) or not _UNUSUAL.search(token):
        return token
    plain = unicodedata.normalize("NFKC", _TYPESETTING.sub("", token).translate(_PLAIN)).replace(" ", "")
    return plain.replace("=", "-").replace("‘", "'") if len(plain) > 1 else plain or "\ufffd"


def key_of(token: str) -> str:
    return tidy(token).lower()


class Spelling:
    """Folds a language's old or free spellings together, by replacements in order. ^ and $ are a word's edges."""

    def __init__(self, replacements: list[list[str]]) -> None:
        self._replacements = [(old, _with_edges_of(old, new)) for old, new in replacements]
        self._applies = re.compile("|".join(re.escape(old) for old, _ in replacements) or "(?!)").search

    def fold(self, key: str) -> str:
        edged = f"^{key}$"
        if not self._applies(edged):
            return key
        for old, new in self._replacements:
            if old in edged:
                edged = edged.replace(old, new)
        return edged[1:-1]

    def fold_all(self, keys: list[str]) -> list[str]:
        return self.fold("$\n^".join(keys)).split("$\n^") if keys else []


def _with_edges_of(old: str, new: str) -> str:
    """A word keeps its edges, whether or not the replacement spells them out."""
    return "^" * old.startswith("^") + new.removeprefix("^").removesuffix("$") + "$" * old.endswith("$")
