"""One HTML page with the names in colour. It loads nothing and has no script."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from typing import IO

from nomen.core.document import Document
from nomen.core.tags import BUILT_IN
from nomen.formats.rendering import colour_style, escaped, legend_html, marked_html, page_opening

# The totals are known only at the end, so they are written last and shown first.
STYLE = """
body { display: flex; flex-direction: column; }
header { order: -1; position: sticky; top: 0; z-index: 1; background: Canvas; border-bottom: 1px solid #8886; }
h2 { font-size: 1rem; color: var(--faint); overflow-wrap: anywhere; }
article { content-visibility: auto; contain-intrinsic-size: auto 30rem; }
header label { cursor: pointer; white-space: nowrap; }
body:has(#tags:not(:checked)) mark[data-tag]::after { content: none; }
"""


def write(documents: Iterable[Document], out: IO[bytes]) -> None:
    rest = iter(documents)
    first = list(islice(rest, 2))
    tags = opening_tags = first[0].tag_set if first else BUILT_IN
    out.write(page_opening(first[0].id if len(first) == 1 else "Tagged documents", STYLE, tags).encode())
    counts: Counter[str] = Counter()
    for document in chain(first, rest):
        tags = tags.including(document.new_tags)
        counts.update(entity.type for entity in document.entities)
        out.write(article(document).encode())
    if tags != opening_tags:
        out.write(f"<style>{colour_style(tags)}</style>\n".encode())
    switch = '<p><label><input type="checkbox" id="tags" checked> Show the tags</label></p>'
    out.write(f"<header>{legend_html(counts, tags)}{switch}</header>\n</body>\n</html>\n".encode())


def article(document: Document) -> str:
    heading, text = f"<h2>{escaped(document.id)}</h2>", marked_html(document.text, document.entities)
    return f'<article>{heading}<div class="text" lang="{escaped(document.lang)}">{text}</div></article>\n'
