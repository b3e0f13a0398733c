"""A distinct word, with all that the stages ask of it."""

from nomen.core.evidence import Evidence
from nomen.lists.phrases import Seconds
from nomen.rules.symbols import Symbol
from nomen.text.tokens import BOUNDARY

_OPENERS = frozenset("\"”“„«»':-–—•*·|#" + BOUNDARY)
# Arrows, bullets and emoji come after this character.
_FIRST_PICTURE = "\u2190"


class Word:
    __slots__ = ("evidence", "key", "opens", "seconds", "stem", "symbol", "text", "width", "written")

    def __init__(self, width: int, text: str, key: str, stem: str, symbol: Symbol, evidence: tuple[Evidence, ...]):
        self.width = width
        self.text = text
        self.key = key
        # The key without anything that could be a genitive ending.
        self.stem = stem
        # The key and the stem as the text has them, where they were found under another spelling.
        self.written: tuple[str, str] | None = None
        self.symbol = symbol
        # What the lists propose for it, when it is a name by itself.
        self.evidence = evidence
        # Whether the next word would have a capital even if it were no name.
        self.opens = text in _OPENERS or (text >= _FIRST_PICTURE and not text.isalnum())
        # How the listed phrases that begin with it go on.
        self.seconds: Seconds | None = None

    def open_phrases(self, seconds: Seconds) -> None:
        if known := self.seconds:
            seconds = known | seconds | {key: max(known[key], seconds[key]) for key in known.keys() & seconds}
        self.seconds = seconds
