"""Abbreviations of company forms, from rigour."""

from rigour.data.names.org_types import ORG_TYPES

from .list_file import Credit
from .words import words

CREDIT = Credit("rigour 1.4.0, with model-written additions", "MIT; Apache-2.0 (additions)")

# A class matches in any case, so most of rigour's forms are also words, names or other abbreviations: SA, SE, SAS, SpA.
_UNAMBIGUOUS = words(
    "ab ag aps asbl bv bvba cjsc ehf eurl gbr ggmbh gmbh inc jsc kft kgaa llc llp ltd ltda nv nyrt oao "
    "ojsc ooo oy oyj oü pjsc plc pllc sarl sicav sprl srl uab vzw zao zrt"
)
_ADDITIONS = words("asa corp ohg pte pty")


def legal_forms() -> set[str]:
    spellings = (spelling for form in ORG_TYPES for spelling in (form.get("display") or "", *form.get("aliases", ())))
    return ({spelling.lower().rstrip(".") for spelling in spellings} & _UNAMBIGUOUS) | _ADDITIONS
