"""Named entities by lists and rules: `nomen.load("sv").tag(text).entities`."""

from nomen.core.document import Document, Entity
from nomen.errors import NomenError
from nomen.languages.taggers import load
from nomen.lists.gazetteer import Gazetteer
from nomen.tagger import Tagger
from nomen.version import __version__

__all__ = ["Document", "Entity", "Gazetteer", "NomenError", "Tagger", "__version__", "load"]
