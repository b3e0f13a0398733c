"""Which of a user's rules were written for another language: they need definitions or word classes that only it has."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import cache
from itertools import chain

from nomen.rules import syntax
from nomen.text.language import language_codes, load_language

_DEFINITION = re.compile(r"^\s*let\s+(\w+)", re.MULTILINE)
_CLASS = re.compile(r"\n#\s*class\s*:(.*)")


def is_for_another_language(
    rule: syntax.Rule, definitions: Mapping[str, syntax.Definition], classes: Container[str]
) -> bool:
    """A name that no language has is a slip, which the compiler tells."""
    needed, waiting = set[str](), [rule.pattern]
    while waiting:
        for name in set(names_in(waiting.pop())) - needed:
            needed.add(name)
            waiting += [definitions[name].pattern] if name in definitions else []
    lacking = {name for name in needed if name not in definitions and name not in classes}
    return bool(lacking) and lacking <= _names_of_all_languages()


def names_in(pattern: syntax.Pattern) -> Iterator[str]:
    match pattern:
        case syntax.Reference(name):
            yield name
        case syntax.Has(feature) if feature.startswith("@"):
            yield feature.rstrip("'")
        case syntax.Both(parts) | syntax.Choice(parts) | syntax.Sequence(parts):
            yield from chain.from_iterable(map(names_in, parts))
        case syntax.Genitive() | syntax.Not() | syntax.Repeat() | syntax.Capture():
            yield from names_in(pattern.inner)


@cache
def _names_of_all_languages() -> frozenset[str]:
    """The files are only searched, since compiling them all would take a minute."""
    languages = list(map(load_language, language_codes()))
    rules = {path for language in languages for path in chain(*language.grammar_layers(None))}
    lists = {path for language in languages for path in language.list_files()}
    defined = (name for path in rules for name in _DEFINITION.findall(path.read_text("utf-8")))
    headers = " ".join(header for path in lists for header in _CLASS.findall("\n" + path.read_text("utf-8")))
    return frozenset([*defined, *(f"@{name}" for name in re.findall(r"\w+", headers))])
