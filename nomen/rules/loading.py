"""Finds and compiles the rules of a run: the language's own, then the user's."""

from collections.abc import Collection, Sequence
from itertools import chain
from pathlib import Path

from nomen.core.tags import TagSet
from nomen.errors import NomenError
from nomen.rules.grammar import Grammar
from nomen.storage.cache import cached
from nomen.text.language import Language


def load_grammar(
    language: Language,
    scheme: str | None,
    user_files: Sequence[Path],
    classes: Collection[str],
    tags: TagSet,
    encoding: str = "",
    skip_unfit: bool = False,
) -> Grammar:
    """`classes` are the word classes that the run's lists have. `skip_unfit` leaves out other languages' rules."""
    layers = language.grammar_layers(scheme)

    def compile_() -> Grammar:
        # The parser is slow to import, and a warm start does without it.
        from nomen.rules.compiler import compile_grammar

        return compile_grammar(layers, user_files, tags, encoding, classes if skip_unfit else None)

    # The built-in rules are the same whatever tags are declared.
    settings = (len(user_files), tags, encoding, skip_unfit and sorted(classes)) if user_files else ()
    grammar = cached(f"rules-{language.code}", [*chain(*layers), *user_files], settings, compile_)
    for name, (file, line) in grammar.tests.classes.items():
        if name not in classes:
            raise NomenError(f"no list has the word class {name}", file, line)
    return grammar
