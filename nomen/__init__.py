"""Named entities by lists and rules: `nomen.load("sv").tag(text).entities`."""

from typing import TYPE_CHECKING, Any

from nomen.core.document import Document, Entity
from nomen.errors import NomenError
from nomen.languages.one_language import Tagger
from nomen.languages.taggers import load
from nomen.lists.gazetteer import Gazetteer
from nomen.version import __version__

if TYPE_CHECKING:
    from nomen.corpora.library import read, write

__all__ = ["Document", "Entity", "Gazetteer", "NomenError", "Tagger", "__version__", "load", "read", "write"]


def __getattr__(name: str) -> Any:
    """The formats are imported when they are first used, which keeps `import nomen` quick."""
    if name not in ("read", "write"):
        raise AttributeError(f"module 'nomen' has no attribute {name!r}")
    from nomen.corpora import library

    return getattr(library, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
