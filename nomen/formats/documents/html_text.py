"""The text that a browser shows of a page, with no style sheet but its own."""

import re

from selectolax.lexbor import LexborNode

from nomen.core.places import Stretch, page_named
from nomen.formats.documents.paragraphs import apart_from_note_marks, raised

# They stand for breaks until the white space has been collapsed. A parsed page has no NUL of its own.
_LINE, _PARAGRAPH, _PAGE = "\u2028", "\u2029", "\0"
_NOT_SHOWN = frozenset(
    [
        "head",
        "title",
        "script",
        "style",
        "template",
        "noscript",
        "noembed",
        "noframes",
        "iframe",
        "object",
        "applet",
        "canvas",
        "audio",
        "video",
        "svg",
        "math",
        "select",
        "datalist",
        "textarea",
        "rt",
        "rp",
        "del",
        "xml",
    ]
)
_BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "button",
        "caption",
        "center",
        "dd",
        "details",
        "dialog",
        "dir",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hgroup",
        "hr",
        "legend",
        "li",
        "listing",
        "main",
        "marquee",
        "menu",
        "nav",
        "ol",
        "p",
        "plaintext",
        "pre",
        "search",
        "section",
        "summary",
        "table",
        "td",
        "th",
        "tr",
        "ul",
        "xmp",
    ]
)
_PREFORMATTED = frozenset(["pre", "listing", "plaintext", "xmp"])
_SIGNS = {"br": _LINE, "img": " ", "input": " "}
# Style sheets set these apart, as in a menu.
_BOXES = frozenset(["a", "span", "label", "time"])
_HIDDEN = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_AS_BLOCK = re.compile(r"(?<![\w-])display\s*:\s*(?:block|flex|grid|list-item|table)", re.I)
_KEEPS_LINES = re.compile(r"(?<![\w-])white-space\s*:\s*(?:pre|break-spaces)", re.I)
_SPACES = re.compile(r"[\t\n\f\r][ \t\n\f\r]*| [ \t\n\f\r]+")
_BREAKS = re.compile(rf"[{_LINE}{_PARAGRAPH}][\s{_PAGE}]*")
_COLUMN_GAP = re.compile(r"\t[ \t]*| {3,}")
_TAB = "\ud800"


class PageText:
    """Gathers one page, or the chapters of a book."""

    def __init__(self) -> None:
        self._parts = [_PARAGRAPH]
        self._pages: list[int | str | None] = []

    def add(self, root: LexborNode | None) -> None:
        parts, node, keeps_lines, is_raised = self._parts, root, False, False
        # For each open element: where to go on, what ends it, and the settings outside it.
        stack: list[tuple[LexborNode | None, str, str, bool, bool]] = []
        just_closed = ""
        while node is not None or stack:
            if node is None:
                node, just_closed, ending, keeps_lines, is_raised = stack.pop()
                if ending:
                    parts.append(ending)
                continue
            name, following = node.tag or "", node.next
            if name == "-text":
                text = node.text_content or ""
                if keeps_lines:
                    text = _COLUMN_GAP.sub(_TAB, text).replace("\n", _LINE)
                parts.append(raised(text) if is_raised else text)
                just_closed = ""
            elif node.is_element_node and name not in _NOT_SHOWN and self._is_read(node, name, own := node.attributes):
                style = own.get("style") if own else None
                ending = _PARAGRAPH if name in _BLOCKS or (style and _AS_BLOCK.search(style)) else ""
                if sign := ending or _SIGNS.get(name):
                    parts.append(sign)
                elif just_closed in _BOXES and name in _BOXES and parts[-1][-1:].islower():
                    parts.append(_PARAGRAPH if node.text()[:1].isupper() else "")
                stack.append((following, name, ending, keeps_lines, is_raised))
                keeps_lines = keeps_lines or name in _PREFORMATTED or bool(style and _KEEPS_LINES.search(style))
                is_raised = is_raised or name == "sup" or (name == "a" and "noteref" in _role(own))
                following, just_closed = node.first_child, ""
            node = following

    def whole(self) -> tuple[str, list[Stretch]]:
        """The text, and the pages of a printed edition that it marks."""
        text = _SPACES.sub(" ", "".join(self._parts).replace("\u00ad", "")).replace(f" {_PAGE} ", f" {_PAGE}")
        text = _BREAKS.sub(_break, text).replace(" \n", "\n").replace(_TAB, "\t")
        before, *pages = apart_from_note_marks(text).lstrip().split(_PAGE)
        layout, start = [], len(before)
        for page, on_it in zip(self._pages, pages, strict=True):
            if on_it:
                layout.append(Stretch(start, start := start + len(on_it), page))
        return (before + "".join(pages)).rstrip(), layout

    def _is_read(self, node: LexborNode, name: str, own: dict[str, str | None]) -> bool:
        if not own:
            return name != "dialog"
        if "pagebreak" in _role(own):
            self._parts.append(_PAGE)
            self._pages.append(page_named(own.get("title") or own.get("aria-label") or node.text()[:20]))
            # Some books wrap a page's whole text in the mark.
            return len(node.text().split()) > 2
        if "hidden" in own:
            return own["hidden"] == "until-found"
        return not _HIDDEN.search(own.get("style") or "") and (name != "dialog" or "open" in own)


def _role(attributes: dict[str, str | None]) -> str:
    return f"{attributes.get('epub:type')} {attributes.get('role')}"


def _break(found: re.Match[str]) -> str:
    marks = found[0]
    return ("\n\n" if _PARAGRAPH in marks or marks.count(_LINE) > 1 else "\n") + _PAGE * marks.count(_PAGE)
