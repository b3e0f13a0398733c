"""How names are written in TEI: as the user asks, or as the file's project or its own names have it."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from nomen.core.document import Entity
from nomen.core.tags import SUBTYPES, is_name_type
from nomen.formats.xml.markup import tei_links
from nomen.formats.xml.markup.excerpt import About
from nomen.formats.xml.markup.names import NAME_TYPES, TEI_NAMES, Usage, as_type
from nomen.formats.xml.nomen_xml_output import attributes
from nomen.storage.resources import GRAMMARS

_STYLES: dict[str, Any] = tomllib.loads((GRAMMARS / "common" / "tei-styles.toml").read_text("utf-8"))
_GENERAL = ("name", "rs")


@dataclass(frozen=True)
class Style:
    # typed, plain, name or rs.
    form: str = "typed"
    # For name and rs: the label of each type, where that is not the type itself.
    labels: dict[str, str] = field(default_factory=dict)
    # The types that get an element of their own in any form, and those that are not written.
    plain_types: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    # Whether a name may point at its other parts, and at what it refers to.
    has_pointers: bool = True
    # Whether a time or a measure may give its value. Projects' schemas allow few of those attributes.
    has_values: bool = True

    def links(self, entity: Entity) -> dict[str, str]:
        pointer = tei_links.pointer(entity) if self.has_pointers else {}
        return pointer | tei_links.values(entity) if self.has_values else pointer

    def tags(self, entity: Entity, ids: list[str], prefixes: list[str]) -> list[tuple[str, str]]:
        """The start and end tag of each part, or none if the style cannot write the name. One part needs no id."""
        if (entity.type in self.left_out and not entity.label) or (len(ids) > 1 and not self.has_pointers):
            return []
        name, values = self._element(entity)
        # Only <date> and <measure> have a place for a value.
        values |= self.links(replace(entity, value=None) if name in _GENERAL else entity)
        tags = []
        for before, id_, after, prefix in zip(["", *ids], ids, [*ids[1:], ""], prefixes, strict=False):
            links = {"xml:id": id_ * (len(ids) > 1), "prev": before and f"#{before}", "next": after and f"#{after}"}
            tags.append((f"<{prefix}{name}{attributes(values | links)}>", f"</{prefix}{name}>"))
        return tags

    def _element(self, entity: Entity) -> tuple[str, dict[str, str]]:
        own = TEI_NAMES.get(entity.type, "name")
        label = entity.label or self.labels.get(entity.type, entity.type)
        if self.form == "typed":
            type_, role = entity.type or as_type(label), entity.role if is_name_type(entity.type) else ""
            return own, {"type": type_, "subtype": entity.subtype, "role": role, "n": label * (label != type_)}
        if entity.type in self.plain_types or (self.form == "plain" and entity.type in SUBTYPES):
            return own, {}
        # Nothing but `type` can tell a label of the user's own.
        return "rs" if self.form == "rs" else "name", {"type": as_type(label), "n": label * (label != as_type(label))}


def style_for(file: About | None, asked: str) -> Style:
    """`file` is None for TEI that nomen makes."""
    style = _project_style(file.head) or _own_style(file.usage) if file else Style()
    return replace(style, form=asked, plain_types=()) if asked else style


def _project_style(head: str) -> Style | None:
    before_text = re.split(r"<(?:[\w.-]+:)?text[\s>]", head, maxsplit=1)[0]
    for project in _STYLES["projects"].values():
        if re.search(project["sign"], before_text):
            labels = _STYLES["labels"].get(project.get("labels"), {})
            left_out = tuple(project.get("left_out", ()))
            return Style(project["form"], labels, (), left_out, project["has_pointers"], has_values=False)
    return None


def _own_style(usage: Usage) -> Style:
    """That of most of its persons, places and other names. Dates tell nothing, since all styles may have <date>."""
    forms: Counter[str] = Counter()
    for (element, written, type_), count in usage.items():
        if element in _GENERAL and type_ in SUBTYPES and not (written == type_ and type_ not in TEI_NAMES):
            forms[element] += count
        elif element not in _GENERAL and NAME_TYPES[element] and is_name_type(type_):
            forms["typed" if written == type_ else "plain"] += count
    forms = forms or Counter(element for element, written, _ in usage if element in _GENERAL and not written)
    form = max(forms, key=forms.__getitem__, default="typed")
    if form not in _GENERAL:
        return Style(form)
    # The commonest comes last, and so counts.
    used = {type_: written for (element, written, type_), _ in usage.most_common()[::-1] if element == form and type_}
    known = [*_STYLES["labels"].values(), {type_: type_ for type_ in SUBTYPES}]
    nearest = max(known, key=lambda labels: len(labels.items() & used.items()))
    return Style(form, nearest | used, tuple(type_ for type_ in SUBTYPES if not (is_name_type(type_) or type_ in used)))
