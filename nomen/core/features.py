"""The names of token features, which the vocabulary and the stages set and the rules test."""

# From a word's letters.
CAPITAL = "CAPITAL"
UPPER = "UPPER"
LOWER = "LOWER"
MIXED = "MIXED"
INITIALS = "INITIALS"
NUMBER = "NUMBER"
DIGIT = "DIGIT"
HYPHEN = "HYPHEN"
SIGN = "SIGN"
SHORT = "SHORT"
# From the lists.
LISTED = "LISTED"
LISTED_SMALL = "LISTED_SMALL"
KNOWN = "KNOWN"
FAMOUS = "FAMOUS"
GENITIVE = "GENITIVE"
COMPOUND = "COMPOUND"
NAME_COMPOUND = "NAME_COMPOUND"
DERIVED = "DERIVED"
OF_PRS = "OF_PRS"
OF_LOC = "OF_LOC"
OF_ORG = "OF_ORG"
RESPELT = "RESPELT"
# From a token's place.
START = "START"
CASELESS = "CASELESS"
EDGE = "EDGE"
# From the earlier entity that a token belongs to.
FIRST = "FIRST"
LAST = "LAST"
WEAK = "WEAK"
SURE = "SURE"
BY_LIST = "BY_LIST"

BUILT_IN = frozenset(name for name, value in dict(vars()).items() if name == value)

# The tests that every language defines, since the engine needs them.
NAME = "NAME"
MENTION = "MENTION"
SHORT_FORM = "SHORT_FORM"
REQUIRED = (NAME, MENTION, SHORT_FORM)

# The word classes that the engine reads.
COMMON = "@common"
FUNCTION_WORD = "@function_word"
PREPOSITION = "@preposition"
GIVEN = "@given"
SURNAME = "@surname"
TITLE = "@title"
COUNTRY = "@country"
SHORTENED = "@shortened_given"

READ_BY_STAGES = frozenset({CAPITAL, NUMBER, SIGN, GENITIVE, CASELESS, EDGE, LISTED_SMALL, COMMON, FUNCTION_WORD})


def inside(tag: str = "") -> str:
    """A token of an entity with this type or tag, or with any."""
    return f"in:{tag}"


def listed_as(tag: str = "") -> str:
    """A word whose strongest list entry has this type or tag, or any."""
    return f"listed:{tag}"


def genitive_of(feature: str) -> str:
    return feature + "'"


def tag_prefixes(tag: str) -> tuple[str, str, str]:
    """The ways in which a rule can ask for a tag."""
    return "", tag.partition("/")[0], tag
