"""Derives where TEI lets a name stand: `python -m bench.tei_content tei_all.rng > grammars/common/tei-content.toml`."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

import click
from lxml import etree

from nomen.cli import run
from nomen.storage.files import Input

_RNG = "{http://relaxng.org/ns/structure/1.0}"
_NAMES = ("persName", "placeName", "orgName", "name", "rs", "date", "measure")
_TEXT = frozenset(["#text", "#data", "#value", "#list"])
_ABOUT = """\
# Where TEI P5 lets a name stand. Written by `python -m bench.tei_content` from the TEI Consortium's schema tei_all.
# An element that is not listed, such as one of a project's own, may hold a name and may stand in one.
"""


class Schema:
    def __init__(self, content: bytes) -> None:
        root = etree.fromstring(content)
        self._defined = {define.get("name"): define for define in root.iter(f"{_RNG}define")}
        self.elements = {name: each for each in root.iter(f"{_RNG}element") if (name := each.get("name"))}

    def mentioned(self, name: str) -> set[str]:
        """All that may stand somewhere in the element."""
        return {_name(pattern) for pattern in self._patterns(self.elements[name], ())}

    def in_running_text(self, name: str) -> set[str]:
        """What may stand in the element's text, any number of times and in any order."""
        repeats = (each for each in self._patterns(self.elements[name], ()) if _name(each).endswith("OrMore"))
        choices = ({_name(pattern) for pattern in self._patterns(each, ("#group",))} for each in repeats)
        return set().union(*(choice for choice in choices if "#text" in choice))

    def _patterns(self, parent: etree._Element, closed: tuple[str, ...]) -> Iterator[etree._Element]:
        """Those below `parent`, through references, but not inside another element or an attribute."""
        for pattern in parent.iterchildren(f"{_RNG}*"):
            yield pattern
            if _name(pattern) == "#ref":
                yield from self._patterns(self._defined[pattern.get("name")], closed)
            elif _name(pattern).startswith("#") and _name(pattern) not in ("#attribute", "#element", *closed):
                yield from self._patterns(pattern, closed)


def table(content: bytes) -> str:
    schema = Schema(content)
    held = {name: schema.in_running_text(name) for name in schema.elements}
    with_text = {name for name in schema.elements if schema.mentioned(name) & _TEXT}
    holders = {name for name in with_text if held[name].issuperset(_NAMES)}
    in_text = set(schema.elements).intersection(set().union(*(held[name] for name in holders)))
    in_any_name = set.intersection(*(held[name] for name in _NAMES))
    lists = {
        "text_only": ("These hold text, but not every kind of name.", with_text - holders),
        "segmented": (
            "Of those, these may hold a <seg>, and that a name.",
            {n for n in with_text - holders if "seg" in held[n]},
        ),
        "elements_only": ("These hold no text of their own.", set(schema.elements) - with_text),
        "not_in_names": ("These may stand in running text, but not in every kind of name.", in_text - in_any_name),
    }
    return _ABOUT + "".join(
        f'\n# {about}\n{key} = """\n{textwrap.fill(" ".join(sorted(names)), 120)}\n"""\n'
        for key, (about, names) in lists.items()
    )


def _name(pattern: etree._Element) -> str:
    """An element's name, or else the kind of pattern."""
    kind = pattern.tag.removeprefix(_RNG)
    return (kind == "element" and pattern.get("name")) or f"#{kind}"


@click.command()
@click.argument("schema", type=click.Path(path_type=Path))
def command(schema: Path) -> None:
    """Print the table for a TEI schema in RELAX NG."""
    click.echo(table(Input(schema).content()), nl=False)


if __name__ == "__main__":
    run(command, "bench.tei_content")
