"""Shows a text with its names in colour, as HTML or on a terminal. Users' text is always escaped."""

import html
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import cycle

from nomen.core.document import Document, Entity
from nomen.core.tags import BUILT_IN, TagSet
from nomen.formats.link_values import as_words

# A type's name, its hue, and its colour on a terminal.
_LOOKS = {
    "PRS": ("Person", 48, 33),
    "LOC": ("Place", 135, 32),
    "ORG": ("Organisation", 212, 34),
    "EVN": ("Event", 2, 31),
    "OBJ": ("Object", 180, 36),
    "WRK": ("Work", 295, 35),
    "TME": ("Time", 255, 94),
    "MSR": ("Measure", 24, 91),
}
# A user's own types take these in turn. The hues lie between those above.
_SPARE_COLOURS = ((330, 95), (85, 92), (158, 96), (275, 93), (196, 96), (110, 92), (233, 95), (66, 93))

# The tag after a name is drawn by the style sheet, so that copied text is the text alone.
_STYLE = """
:root { color-scheme: light dark; --shade: 85%; --faint: #595f69; }
@media (prefers-color-scheme: dark) { :root { --shade: 26%; --faint: #b4bac4; } }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem; }
.text { white-space: pre-wrap; overflow-wrap: anywhere; line-height: 1.9; }
.legend { display: flex; flex-wrap: wrap; gap: .4rem; }
mark { color: inherit; background: hsl(var(--hue, 0) var(--tint, 0%) var(--shade));
  padding: .1em .25em; border-radius: .25em; print-color-adjust: exact; }
mark[data-tag]::after { content: attr(data-tag); margin-left: .4em; font-size: .62em; font-weight: 600;
  white-space: nowrap; }
"""

_NOT_IN_HTML = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff]")
# A terminal would obey these. A lone carriage return would let a line hide the one before it.
_NOT_ON_TERMINAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]|\r(?!\n)")


def _looks(tags: TagSet) -> dict[str, tuple[str, int, int]]:
    return _LOOKS | {type_: (type_, *spare) for type_, spare in zip(tags.own_types, cycle(_SPARE_COLOURS))}


def type_names(tags: TagSet) -> dict[str, str]:
    return {type_: name for type_, (name, _, _) in _looks(tags).items()}


def hues(tags: TagSet) -> dict[str, int]:
    return {type_: hue for type_, (_, hue, _) in _looks(tags).items()}


def colour_style(tags: TagSet) -> str:
    return "".join(f"mark.{type_} {{ --hue: {hue}; --tint: 75%; }}\n" for type_, hue in hues(tags).items())


def style_sheet(tags: TagSet) -> str:
    return _STYLE + colour_style(tags)


def escaped(text: str) -> str:
    """The text as HTML, for an element or a quoted attribute."""
    return _NOT_IN_HTML.sub("\ufffd", html.escape(text))


def tag_shown(entity: Entity) -> str:
    return entity.label or entity.tag


def marked_html(text: str, entities: Iterable[Entity], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with a `<mark class="TYPE" data-tag data-index>` around each entity, cut to fit.

    `data-index` is the entity's place among those given. Put the result in an element of the class `text`.
    """
    end = len(text) if end is None else end
    parts: list[str] = []
    done = start
    for index, entity in enumerate(entities):
        first, last = max(entity.start, done), min(entity.end, end)
        if first < last:
            attributes = _attributes(
                entity.type, tag_shown(entity), entity.role, entity.method, entity.rule, as_words(entity)
            )
            parts += escaped(text[done:first]), f'<mark {attributes} data-index="{index}">'
            parts += escaped(text[first:last]), "</mark>"
            done = last
    return "".join(parts) + escaped(text[done:end])


def legend_html(counts: Counter[str] | None = None, tags: TagSet = BUILT_IN) -> str:
    """The colours of all types, or of those that have a count."""
    shown = {
        type_: f"{name} {counts[type_]:,}" if counts else name
        for type_, name in type_names(tags).items()
        if counts is None or counts[type_]
    }
    marks = "".join(f'<mark class="{type_}">{name}</mark>' for type_, name in shown.items())
    return f'<p class="legend">{marks}</p>\n'


def page_opening(title: str, style: str = "", tags: TagSet = BUILT_IN) -> str:
    """A page up to the start of its body. It may run its own scripts, and can load nothing."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escaped(title)}</title>\n<style>{style_sheet(tags)}{style}</style>\n<body>\n"
    )


def marked_ansi(document: Document) -> str:
    text, parts, done = printable(document.text), [], 0
    looks = _looks(document.tag_set)
    for entity in document.entities:
        colour = looks[entity.type][2] if entity.type in looks else 39
        name, tag = text[entity.start : entity.end], printable(tag_shown(entity))
        parts.append(f"{text[done : entity.start]}\x1b[1;{colour}m{name}\x1b[0;2m[{tag}]\x1b[0m")
        done = entity.end
    return "".join(parts) + text[done:]


def printable(text: str) -> str:
    """The text, at the same length, with nothing in it that a terminal would obey."""
    return _NOT_ON_TERMINAL.sub(lambda found: "\n" if found[0] in "\r\f\v" else "\ufffd", text)


@lru_cache(maxsize=4096)
def _attributes(type_: str, tag: str, role: str, method: str, rule: str, links: str) -> str:
    kind = _LOOKS[type_][0] if type_ in _LOOKS else "" if tag.startswith(type_) else type_
    title = f"{kind} {tag}{role and f' as {role}'}{links}, by {method} {rule}".strip()
    return f'class="{escaped(type_)}" data-tag="{escaped(tag)}" title="{escaped(title)}"'
