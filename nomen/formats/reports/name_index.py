"""A CSV file with a row for each name. Genitives, short forms and acronyms are counted under the full name."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from typing import IO

from nomen.core.document import Document, Entity
from nomen.formats.rendering import printable
from nomen.formats.reports.mentions import cell, write_header, write_rows
from nomen.text.keys import tidy
from nomen.text.language import language_codes, load_language
from nomen.text.letters import SMALL

_COLUMNS = ("name", "type", "subtype", "mentions", "documents", "forms")
_MAX_NAME_WORDS = 8

# A type, and the name's words in small letters.
Key = tuple[str, tuple[str, ...]]


@dataclass
class _Entry:
    forms: Counter[str] = field(default_factory=Counter)
    subtypes: Counter[str] = field(default_factory=Counter)
    documents: set[int] = field(default_factory=set)
    endings: Sequence[str] = ()


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    entries: defaultdict[Key, _Entry] = defaultdict(_Entry)
    for number, document in enumerate(documents):
        endings = _genitive_endings(document.lang or "sv")
        mentions = [(_key(e.type or e.label, e.text), e) for e in document.entities if e.type not in ("TME", "MSR")]
        full_names = _full_names(mentions, document.text, endings)
        for key, entity in mentions:
            entry = entries[full_names[key]]
            entry.forms[_form(entity.text)] += 1
            entry.subtypes[entity.subtype] += 1
            entry.documents.add(number)
            entry.endings = endings
    _gather_genitives(entries)
    write_header(_COLUMNS, out)
    rows = [_row(key, entry) for key, entry in entries.items()]
    write_rows(sorted(rows, key=lambda row: (-row[3], row[0].casefold(), row[1])), out)


def _full_names(mentions: list[tuple[Key, Entity]], text: str, endings: Sequence[str]) -> dict[Key, Key]:
    """What each name stands for in this document. A short form that fits several names stays as it is."""
    keys = dict.fromkeys(key for key, _ in mentions)
    # Only the tagger knows whether "Volvo" is short for "Volvo Cars" here. People always have short forms.
    shortened = {key for key, entity in mentions if key[0] == "PRS" or entity.rule == "document.part"}
    plain = {key: _without_genitive(key, endings, keys) for key in keys}
    longer: defaultdict[Key, set[Key]] = defaultdict(set)
    for type_, words in set(plain.values()):
        if 1 < len(words) <= _MAX_NAME_WORDS:
            for first, after in _stretches(len(words)):
                longer[type_, words[first:after]].add((type_, words))

    full = {}
    for key in keys:
        part = key if key in longer else _without_genitive(key, endings, longer)
        fitting = [name for name in longer.get(part, ()) if name not in longer] if key in shortened else []
        full[key] = fitting[0] if len(fitting) == 1 else plain[key]
    acronyms = {
        plain[key]: full[named]
        for (named, name), (key, entity) in pairwise(mentions)
        if key[0] == named[0] != "PRS" and _is_acronym_of(entity, name, text)
    }
    return {key: acronyms.get(plain[key], full[key]) for key in keys}


def _is_acronym_of(entity: Entity, name: Entity, text: str) -> bool:
    is_in_brackets = text[name.end : entity.start].strip() == "(" and text[entity.end : entity.end + 1] == ")"
    if not is_in_brackets or " " in entity.text or len(entity.text) >= len(name.text):
        return False
    letters = iter(name.text.lower())
    return not entity.text[1:].islower() and all(letter in letters for letter in entity.text.lower())


def _gather_genitives(entries: dict[Key, _Entry]) -> None:
    """Across documents too, except for a person's single name: Andreas is seldom Andrea's."""
    for key in sorted(entries, key=lambda key: -len(key[1][-1])):
        base = _without_genitive(key, entries[key].endings, entries)
        if base != key and (key[0] != "PRS" or len(key[1]) > 1):
            genitive = entries.pop(key)
            entries[base].forms.update(genitive.forms)
            entries[base].subtypes.update(genitive.subtypes)
            entries[base].documents |= genitive.documents


def _without_genitive(key: Key, endings: Sequence[str], known: Container[Key]) -> Key:
    """The name less its ending, if that is a known name. Paris and Anders keep theirs."""
    type_, words = key
    for ending in endings:
        if words[-1].endswith(ending) and (base := (type_, (*words[:-1], words[-1].removesuffix(ending)))) in known:
            return base
    return key


def _row(key: Key, entry: _Entry) -> tuple[str, str, str, int, int, str]:
    forms = entry.forms.most_common()
    name = min(
        (form for form, _ in forms), key=lambda form: (_key(key[0], form) != key, form.islower(), form.isupper())
    )
    listed = " | ".join(f"{form} ({count})" for form, count in forms)
    subtype = entry.subtypes.most_common(1)[0][0]
    return cell(name), cell(key[0]), subtype, entry.forms.total(), len(entry.documents), cell(listed)


@lru_cache(maxsize=1 << 16)
def _form(text: str) -> str:
    """The name on one line, with a word that was hyphenated at a line end or letter-spaced joined."""
    text = re.sub(rf"\b\w(?: [{SMALL}]\b){{2,}}", lambda word: word[0].replace(" ", ""), text)
    return " ".join(map(tidy, re.findall(r"(?:[-¬⸗\u00ad][ \t]*\r?\n\s*|\S)+", printable(text))))


@lru_cache(maxsize=1 << 16)
def _key(type_: str, text: str) -> Key:
    return type_, tuple(_form(text).lower().split(" "))


@cache
def _stretches(length: int) -> list[tuple[int, int]]:
    return [(a, b) for a in range(length) for b in range(a + 1, length + 1) if b - a < length]


@cache
def _genitive_endings(lang: str) -> Sequence[str]:
    return load_language(lang).genitive if lang in language_codes() else ()
