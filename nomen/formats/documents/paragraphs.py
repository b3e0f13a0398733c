"""What the readers of word processors' files share: from paragraphs to one text."""

import re
from collections.abc import Iterable

from nomen.text.letters import LARGE

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# A raised number after a name is a note's mark, unlike that of km².
_NOTE_MARK = re.compile(rf"\b[{LARGE}][^\W\d⁰¹²³⁴⁵⁶⁷⁸⁹]++(?=[⁰¹²³⁴⁵⁶⁷⁸⁹])")
# People line up names and addresses with tabs, and no name runs on into the next column.
_BETWEEN_COLUMNS = re.compile(rf"(?<=[^\W\d]) ?\t\s*(?=[{LARGE}])")


def raised(text: str) -> str:
    return text.translate(_RAISED)


def apart_from_note_marks(text: str) -> str:
    return _NOTE_MARK.sub(r"\g<0> ", text)


def as_text(paragraphs: Iterable[str]) -> str:
    cells = (cell for each in paragraphs for cell in (_BETWEEN_COLUMNS.split(each) if "\t" in each else [each]))
    return apart_from_note_marks("\n\n".join(cell for cell in cells if cell.strip()))
