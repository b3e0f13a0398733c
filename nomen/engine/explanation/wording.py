"""Tags and roles spelled out, and the small joinery of sentences."""

from collections.abc import Sequence

from nomen.core import features as f
from nomen.core.document import Span
from nomen.core.schemes import NOT_NAMES
from nomen.core.tags import NEVER, type_of
from nomen.engine.analysis import Analysis
from nomen.engine.explanation.records import Mark

KINDS = {
    NEVER: "no name",
    "PRS": "a person or other being",
    "PRS/HUM": "a person",
    "PRS/MTH": "a god, saint or figure of myth",
    "PRS/ANM": "an animal",
    "PRS/CLC": "a people or dynasty",
    "LOC": "a place",
    "LOC/PPL": "a town, region or country",
    "LOC/GPL": "a geographical feature",
    "LOC/FNC": "a building or facility",
    "LOC/STR": "a street or address",
    "LOC/AST": "a heavenly body",
    "ORG": "an organisation",
    "ORG/CRP": "a company, authority or association",
    "ORG/FIN": "a financial institution",
    "ORG/ATH": "a sports team or federation",
    "ORG/CLT": "a band, orchestra or theatre",
    "ORG/PLT": "a party or political movement",
    "ORG/TVR": "a newspaper or broadcaster",
    "ORG/EDU": "a school or university",
    "ORG/TRN": "a transport company",
    "EVN": "an event",
    "EVN/HPL": "a historical or political event",
    "EVN/WTH": "a storm or other weather",
    "EVN/CLU": "a festival, fair or conference",
    "EVN/ATL": "a competition or league",
    "EVN/RLG": "a religious feast or gathering",
    "OBJ": "an object",
    "OBJ/MDC": "a medicine or disease",
    "OBJ/FWP": "a food or drink",
    "OBJ/CMP": "a piece of software or electronics",
    "OBJ/VHA": "an aircraft or spacecraft",
    "OBJ/VHG": "a land vehicle",
    "OBJ/VHW": "a ship or boat",
    "OBJ/PRZ": "a prize",
    "OBJ/PRD": "a product or share",
    "WRK": "a work",
    "WRK/WRT": "a written work",
    "WRK/RTV": "a radio or television programme",
    "WRK/WAA": "a film, play or work of music or art",
    "WRK/PRJ": "a law, agreement or project",
    "TME": "a time",
    "TME/DAT": "a date or time",
    "TME/PER": "a period of time",
    "MSR": "a measure",
    "MSR/CUR": "an amount of money",
    "MSR/PRC": "a percentage",
    "MSR/DST": "a length",
    "MSR/MSU": "an area",
    "MSR/VLM": "a volume",
    "MSR/WMU": "a weight",
    "MSR/TMP": "a temperature",
    "MSR/SPD": "a speed",
    "MSR/AGE": "an age",
    "MSR/FRQ": "a frequency",
    "MSR/DSG": "a dose",
    "MSR/PSS": "a pressure",
    "MSR/CMU": "an amount of data",
}
_IN_A_ROLE = {
    "ORG": "{} that acts as an institution",
    "DERIVED": "a word derived from the name of {}",
    "PART": "a word that holds the name of {}",
}
_STATES = "LOC/PPL"


def kind_of(tag: str, role: str = "") -> str:
    # Nothing tells the subtype of the name behind a derived word.
    tag = type_of(tag) if role in NOT_NAMES else tag
    return _in_role(KINDS.get(tag) or (f"a name of the kind {tag}" if tag else "a name"), role)


def kind_at(analysis: Analysis, span: Span, tag: str, role: str = "") -> str:
    """As exact as the lists allow."""
    if tag == _STATES and span[1] - span[0] == 1 and f.COUNTRY in analysis.symbols[span[0]].plain:
        return _in_role("a country or territory", role)
    return kind_of(tag, role)


def _in_role(kind: str, role: str) -> str:
    return _IN_A_ROLE.get(role, "{}").format(kind)


def mark(analysis: Analysis, start: int, end: int) -> Mark:
    """Of a span of tokens."""
    first, after = analysis.characters(start, end)
    return Mark(first, after, analysis.document.text[first:after])


def quoted(*marks: Mark) -> str:
    return f"“{' … '.join(' '.join(each.text.split()) for each in marks)}”"


def listed(phrases: Sequence[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(phrases[:-1]), phrases[-1])))


def as_sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."
