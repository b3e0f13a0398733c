"""Scoring against a treebank, which marks no names but tells which tokens are proper nouns."""

from bisect import bisect_right
from dataclasses import replace

from nomen.core.document import Document, Entity
from nomen.core.schemes import NOT_NAMES
from nomen.formats.columns.token_table import TokenTable, token_column

PROPER_NAME = "proper-name token"
# In Universal Dependencies, Eukalyptus and SUC.
_PROPER_NOUNS = frozenset(["PROPN", "EN", "PM"])
_COLUMNS = ("UPOS", "pos", "pos_tags")


def proper_name_tokens(document: Document) -> list[Entity]:
    table = document.original
    column = next((name for name in _COLUMNS if isinstance(table, TokenTable) and name in table.layout.columns), None)
    if column is None:
        return []
    return [
        Entity(start, end, document.text[start:end], "", label=PROPER_NAME)
        for tokens, parts_of_speech in zip(document.sentences or (), token_column(document, column), strict=True)
        for (start, end), part_of_speech in zip(tokens, parts_of_speech, strict=True)
        if part_of_speech in _PROPER_NOUNS
    ]


def tokens_in_names(document: Document, entities: list[Entity]) -> list[Entity]:
    """An entity for each word that a name touches."""
    names = [entity for entity in entities if entity.type not in ("TME", "MSR") and entity.role not in NOT_NAMES]
    ends = [name.end for name in names]
    found = []
    for start, end in (token for sentence in document.sentences or () for token in sentence):
        index, text = bisect_right(ends, start), document.text[start:end]
        if index < len(names) and names[index].start < end and any(map(str.isalnum, text)):
            found.append(replace(names[index], start=start, end=end, text=text, label=PROPER_NAME))
    return found
