"""Which referents of different documents are one thing."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import dropwhile
from typing import NamedTuple

from nomen.core.document import Document, Entity
from nomen.core.tags import is_name_type
from nomen.formats.linked import known_language
from nomen.formats.rendering import printable
from nomen.linking.names.customs import load_customs
from nomen.text.keys import tidy
from nomen.text.language import load_language
from nomen.text.letters import SMALL

_LONGEST = 300  # characters
# There is one Odin, and one people of a name.
_ONE_OF_A_NAME = ("MTH", "CLC")
_INITIALS = re.compile(r"(?:\w\.-?)*\w?")


class Thing(NamedTuple):
    """`key` is the same wherever it is the same thing. One that `is_local` is so only within its document."""

    key: str
    type: str
    name: str
    id: str
    is_local: bool


def things_in(document: Document, *, with_values: bool) -> Iterator[tuple[Thing, Entity]]:
    lang = known_language(document)
    known: dict[tuple[str, str, str], Thing] = {}
    for entity in document.entities:
        if not is_name_type(entity.type):
            if with_values:
                yield _value(entity), entity
        elif entity.text.strip():
            said = entity.type or entity.label, entity.referent or entity.text, entity.id
            if said not in known:
                known[said] = _thing(*said, entity.subtype, lang)
            yield known[said], entity


@lru_cache(maxsize=1 << 15)
def form_of(text: str) -> str:
    """The name on one line, with a word that was hyphenated at a line end or letter-spaced joined."""
    text = re.sub(rf"\b\w(?: [{SMALL}]\b){{2,}}", lambda word: word[0].replace(" ", ""), text[:_LONGEST])
    return " ".join(map(tidy, re.findall(r"(?:[-¬⸗\u00ad][ \t]*\r?\n\s*|\S)+", printable(text))))


def _value(entity: Entity) -> Thing:
    name = form_of(entity.text).lower() if entity.value is None else _tidy(f"{entity.value} {entity.unit}")
    return Thing(f"{entity.type}\t{name}", entity.type, name, "", is_local=False)


@lru_cache(maxsize=1 << 15)
def _thing(type_: str, referent: str, id_: str, subtype: str, lang: str) -> Thing:
    # Linking adds these where one document has namesakes. Here the type and the id have places of their own.
    name = _tidy(referent.removesuffix(f" ({type_})").removesuffix(f" ({id_})"))
    type_, id_ = _tidy(type_), _tidy(id_)
    # TEI's #p1 points into its own file, and a bare number may be any table's.
    is_shared = bool(id_) and not id_.startswith("#")
    key = f"{type_}\t{'' if is_shared and not id_.isdecimal() else name.casefold()}\t{id_}"
    is_local = type_ == "PRS" and not is_shared and subtype not in _ONE_OF_A_NAME and not _is_full(name, lang)
    return Thing(key, type_, name, id_, is_local)


def _is_full(name: str, lang: str) -> bool:
    """Berg, Anna, fru Berg, A. Berg and von Berg may be anyone."""
    titles = _titles(lang)
    words = dropwhile(lambda word: word.islower() or word.lower() in titles or _INITIALS.fullmatch(word), name.split())
    return len(list(words)) > 1


@cache
def _titles(lang: str) -> frozenset[str]:
    return frozenset(load_customs(load_language(lang)).titles)


def _tidy(text: str) -> str:
    return " ".join(printable(text[:_LONGEST]).split())
