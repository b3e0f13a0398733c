"""A document as a notebook shows it, and as a program takes it."""

import io
import json
from typing import Any

from nomen.core.document import Document
from nomen.formats.rendering import escaped, hues, tag_shown
from nomen.formats.standoff import jsonl

# A whole book would make the notebook slow, and its file large.
_MOST_CHARACTERS = 20_000
# Styles stand on each element, since a style sheet would reach the rest of the notebook or be removed from it.
_BLOCK = "white-space: pre-wrap; overflow-wrap: anywhere; line-height: 1.9"
_MARK = "color: #000; padding: .1em .25em; border-radius: .25em; background:"
_TAG = "margin-left: .4em; font-size: .62em; font-weight: 600; color: #444; user-select: none"


def as_dict(document: Document) -> dict[str, Any]:
    jsonl.write([document], out := io.BytesIO())
    record: dict[str, Any] = json.loads(out.getvalue())
    return record


def as_html(document: Document) -> str:
    text, colours, parts, done = document.text, hues(document.tag_set), [], 0
    for entity in document.entities:
        if entity.start >= _MOST_CHARACTERS:
            break
        colour = f"hsl({colours[entity.type]}, 75%, 85%)" if entity.type in colours else "#ddd"
        parts += [
            escaped(text[done : entity.start]),
            f'<mark style="{_MARK} {colour}" title="{escaped(f"{entity.method} {entity.rule}".strip())}">',
            escaped(text[entity.start : entity.end]),
            f'<span style="{_TAG}">{escaped(tag_shown(entity))}</span></mark>',
        ]
        done = entity.end
    end = max(done, _MOST_CHARACTERS)
    more = f"<em> … and {len(text) - end:,} more characters</em>" if len(text) > end else ""
    parts += escaped(text[done:end]), more
    # The classes keep Jupyter from setting what stands between dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{_BLOCK}">{"".join(parts)}</div>'
