"""The tag set. `schemas/nomen.xsd` says the same for XML, and a test holds the two together."""

SUBTYPES: dict[str, tuple[str, ...]] = {
    "PRS": ("HUM", "MTH", "ANM", "CLC"),
    "LOC": ("PPL", "GPL", "FNC", "STR", "AST"),
    "ORG": ("CRP", "FIN", "ATH", "CLT", "PLT", "TVR", "EDU", "TRN"),
    "EVN": ("HPL", "WTH", "CLU", "ATL", "RLG"),
    "OBJ": ("MDC", "FWP", "CMP", "VHA", "VHG", "VHW", "PRZ", "PRD"),
    "WRK": ("WRT", "RTV", "WAA", "PRJ"),
    "TME": ("DAT", "PER"),
    "MSR": ("CUR", "PRC", "DST", "MSU", "VLM", "WMU", "TMP", "SPD", "AGE", "FRQ", "DSG", "PSS", "CMU"),
}
TAGS = frozenset(f"{type_}/{subtype}" for type_, subtypes in SUBTYPES.items() for subtype in subtypes)
NAME_TYPES = frozenset(SUBTYPES) - {"TME", "MSR"}
ELEMENTS = dict.fromkeys(SUBTYPES, "ENAMEX") | {"TME": "TIMEX", "MSR": "NUMEX"}
METHODS = ("gazetteer", "grammar", "dca", "revision", "neural", "manual")
# ORG is a place that acts as an institution. Only schemes set the others: a word derived from a name, or holding one.
ROLES = ("ORG", "DERIVED", "PART")

# What a list or rule says in place of a tag, to keep a span untagged.
NEVER = "never"
# What a revision rule says to keep the tag of the name that it resizes.
SAME = "same"


def tag_fault(tag: str) -> str | None:
    """Say what is wrong with a tag such as `ORG/FIN`, if anything."""
    if tag in TAGS:
        return None
    type_ = tag.partition("/")[0]
    if type_ in SUBTYPES:
        return f"unknown tag {tag!r}: {type_} has the subtypes {', '.join(SUBTYPES[type_])}"
    return f"unknown tag {tag!r}: write TYPE/SUBTYPE, where TYPE is one of {', '.join(SUBTYPES)}"
