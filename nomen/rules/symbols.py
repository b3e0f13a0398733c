"""Symbols: one object for all tokens that have the same features."""

from nomen.core import features
from nomen.core.memo import Memo
from nomen.rules.grammar import TokenTests
from nomen.rules.sieve import Sifter

INSIDE = "inside"
_POSITIONS = ((features.CASELESS, "with no case"), (features.START, "at a start"))
POSITIONS = (INSIDE, *dict(_POSITIONS).values())
_CASES = (
    (features.EDGE, "|"),
    (features.SIGN, "."),
    (features.NUMBER, "0"),
    (features.DIGIT, "A0"),
    (features.INITIALS, "A."),
    (features.UPPER, "AA"),
    (features.CAPITAL, "Aa"),
    (features.MIXED, "aA"),
    (features.LOWER, "a"),
)
_KINDS = (
    (features.FUNCTION_WORD, ":little"),
    *((features.listed_as(type_), f":{type_}") for type_ in ("PRS", "LOC", "ORG")),
    (features.COMMON, ":common"),
    (features.COMPOUND, ":common"),
    (features.LISTED, ":listed"),
)


_PICTURED = frozenset(dict(_POSITIONS + _CASES + _KINDS)) | {features.GENITIVE}


class Symbol:
    __slots__ = ("features", "form", "is_candidate", "is_edge", "is_name", "leads_in", "plain", "position", "started")

    def __init__(self, plain: tuple[str, ...], defined: tuple[str, ...], form: str, position: str) -> None:
        # Tuples, since sets would take five times the room.
        self.plain = plain
        # The plain features, and the definitions that the engine reads.
        self.features = plain + defined
        self.is_name = features.NAME in defined
        self.is_edge = features.EDGE in plain
        self.is_candidate = self.is_name or features.MENTION in defined or features.LISTED_SMALL in plain
        self.leads_in = features.SIGN in plain or features.NUMBER in plain
        self.form = form
        # Whether a capital on it would say anything.
        self.position = position
        # The same with START, once that has been needed.
        self.started: Symbol | None = None


def _form(plain: tuple[str, ...]) -> str:
    """A rough picture of a token, such as `Aa:PRS`, for cues that look at several tokens together."""
    case = next((picture for feature, picture in _CASES if feature in plain), "?")
    kind = next((picture for feature, picture in _KINDS if feature in plain), "")
    return case + kind + "'" * (features.GENITIVE in plain) + "^" * (features.START in plain and case[0] == "A")


class Alphabet:
    def __init__(self, tests: TokenTests) -> None:
        self.symbols: dict[tuple[str, ...], Symbol] = {}
        self._used = frozenset(tests.used | features.READ_BY_STAGES)
        self._definitions = Sifter(tests.definitions)
        # Far fewer features decide what kind of token it is.
        self._telling = _PICTURED.union(tests.definitions.bits_of).__contains__
        self._kinds = Memo(self._kind)

    def symbol(self, found: frozenset[str]) -> Symbol:
        """For a token with these plain features."""
        plain = tuple(sorted(found & self._used))
        if (symbol := self.symbols.get(plain)) is None:
            symbol = self.symbols[plain] = Symbol(plain, *self._kinds[tuple(filter(self._telling, plain))])
        return symbol

    def started(self, symbol: Symbol) -> Symbol:
        symbol.started = self.symbol(frozenset((*symbol.plain, features.START)))
        return symbol.started

    def _kind(self, plain: tuple[str, ...]) -> tuple[tuple[str, ...], str, str]:
        passed = self._definitions(plain)
        defined = tuple(name for bit, name in enumerate(features.REQUIRED) if passed >> bit & 1)
        return defined, _form(plain), next((name for feature, name in _POSITIONS if feature in plain), INSIDE)
