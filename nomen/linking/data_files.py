"""The files that hold a language's knowledge for linking. A later file overrules an earlier."""

import tomllib
from pathlib import Path
from typing import Any

from nomen.errors import NomenError
from nomen.storage.resources import GAZETTEERS, GRAMMARS, shown
from nomen.text.language import Language


def grammar_files(language: Language, pattern: str) -> list[Path]:
    return [path for layer in language.layers for path in sorted((GRAMMARS / layer).glob(pattern))]


def link_files(language: Language, pattern: str) -> list[Path]:
    """In each layer, the written files come after the generated ones."""
    folders = [GAZETTEERS / layer / folder for layer in language.layers for folder in ("generated", "links")]
    return [path for folder in folders for path in sorted(folder.glob(pattern))]


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise NomenError(str(error), shown(path)) from None
