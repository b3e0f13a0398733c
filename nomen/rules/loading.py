"""Finds and compiles the rules of a run: the language's own, then the user's."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from nomen.cache import cached
from nomen.errors import NomenError
from nomen.language import Language
from nomen.lists.loading import Lists
from nomen.rules.grammar import Grammar


def load_grammar(language: Language, scheme: str | None, user_files: Sequence[Path], lists: Lists) -> Grammar:
    layers = language.grammar_layers(scheme)

    def compile_() -> Grammar:
        # The parser is slow to import, and a warm start does without it.
        from nomen.rules.compiler import compile_grammar

        return compile_grammar(layers, user_files)

    grammar = cached(f"rules-{language.code}", [*chain(*layers), *user_files], len(user_files), compile_)
    for name, (file, line) in grammar.tests.classes.items():
        if not any(name in index.classes for index in lists.indexes):
            raise NomenError(f"no list has the word class {name}", file, line)
    return grammar
