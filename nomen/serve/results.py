"""A result as the page takes it: a line of JSON with all that is shown at once, then a line for each explanation.

The explanations are most of it. As lines of their own, they need no parsing until a name is chosen.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from typing import Any, TypeVar

from nomen.core.document import Document
from nomen.core.tags import TagSet
from nomen.engine.explanation import Explanation
from nomen.formats.rendering import hues, tag_shown, type_names
from nomen.rules.book import RuleText
from nomen.tagger import Tagger

Key = TypeVar("Key")


class PageResult:
    def __init__(self, tags: TagSet) -> None:
        self._tags = tags
        self._documents: list[dict[str, Any]] = []
        self._lines: list[bytes] = []
        # Each has its number: a name or its referent with its type, and a tag with its meaning in words.
        self._names: dict[tuple[str, str], int] = {}
        self._kinds: dict[tuple[str, str], int] = {}
        self._rules: defaultdict[str, dict[str, RuleText]] = defaultdict(dict)

    def add(self, document: Document, explanations: list[Explanation], tagger: Tagger) -> None:
        self._tags = self._tags.including(document.new_tags)
        self._rules[tagger.language.code] |= tagger.explainer.rules_in(explanations)
        record = {"id": document.id, "lang": document.lang, "tagger": tagger.language.code, "text": document.text}
        self._documents.append(record | {"mentions": list(map(self._mention, explanations))})

    def lines(self, **further: Any) -> list[bytes]:
        colours, names = hues(self._tags), type_names(self._tags)
        names |= {type_: type_ or "Other" for _, type_ in self._names if type_ not in names}
        types = [{"code": type_, "name": name, "hue": colours.get(type_)} for type_, name in names.items()]
        lists = {"types": types, "names": list(self._names), "tags": list(self._kinds), "rules": self._rules}
        return [_line({"documents": self._documents, **lists, **further}), *self._lines]

    def _mention(self, explanation: Explanation) -> list[int]:
        entity = explanation.entity
        self._lines.append(_line(explanation))
        name = _number(self._names, (" ".join((entity.referent or entity.text).split()), entity.type))
        kind = _number(self._kinds, (tag_shown(entity), explanation.kind))
        return [entity.start, entity.end, name, kind, explanation.support, len(self._lines[-1])]


def digest_of(documents: Iterable[Document]) -> str:
    """Of the tags that the page shows."""
    spans = [[(e.start, e.end, e.tag, e.role, e.label) for e in document.entities] for document in documents]
    return hashlib.sha256(_line(spans)).hexdigest()


def _number(numbers: dict[Key, int], key: Key) -> int:
    return numbers.setdefault(key, len(numbers))


def _line(record: object) -> bytes:
    def as_dict(each: Any) -> dict[str, Any]:
        return getattr(each, "__dict__", None) or {field.name: getattr(each, field.name) for field in fields(each)}

    line = json.dumps(record, ensure_ascii=False, check_circular=False, separators=(",", ":"), default=as_dict)
    # Half of a surrogate pair comes out as its escape in JSON.
    return line.encode("utf-8", "backslashreplace") + b"\n"
