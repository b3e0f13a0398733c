"""What a tagger was made from, as bytes: its options, and the user's lists, rules and scheme. It holds no code.

The same tagger gives the same bytes in any process, whatever it has tagged, so a library can cache results by them.
"""

import json
import os
import threading
import zlib
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Self

from nomen.core.schemes import Scheme, read_scheme
from nomen.errors import NomenError
from nomen.languages.user_files import held_grammar
from nomen.lists.gazetteer import Gazetteer, held_list
from nomen.storage.files import Input
from nomen.tagger import check_is_many
from nomen.version import __version__


def held(options: dict[str, Any]) -> dict[str, Any]:
    """The same options with the user's files read, so that every language and every process gets the same."""
    options = {name: list(value) if isinstance(value, Iterator) else value for name, value in options.items()}
    for name, hold in (("gazetteers", held_list), ("grammars", held_grammar)):
        check_is_many(options.setdefault(name, ()), name)
        options[name] = list(map(hold, options[name]))
    options["scheme"] = read_scheme(options["scheme"]) if options.get("scheme") else None
    if options.get("model") and Path(options["model"]).is_dir():
        options["model"] = str(Path(options["model"]).resolve())
    return options


class Remade:
    """It is pickled as its recipe, and made anew from that."""

    # As `held` gives them.
    _made_from: dict[str, Any]

    @cached_property
    def recipe(self) -> bytes:
        options = dict(self._made_from)
        options["lang"] = getattr(options["lang"], "code", options["lang"])
        options["skip"] = sorted(set(options.get("skip", ())))
        options["scheme"] = options["scheme"] and asdict(options["scheme"])
        options["gazetteers"] = list(map(asdict, options["gazetteers"]))
        options["grammars"] = [(each.name, each.data) for each in options["grammars"]]
        options = dict(sorted(options.items()))
        return zlib.compress(json.dumps({"nomen": __version__, "options": options}, default=_for_json).encode())

    @classmethod
    def from_recipe(cls, recipe: bytes) -> Self:
        try:
            options = json.loads(zlib.decompress(recipe))["options"]
            options["scheme"] = options["scheme"] and Scheme(**options["scheme"])
            lists = (replace(Gazetteer(**each), data=each["data"].encode("latin-1")) for each in options["gazetteers"])
            options["gazetteers"] = list(lists)
            options["grammars"] = [Input(Path(name), data.encode("latin-1")) for name, data in options["grammars"]]
        except (zlib.error, ValueError, KeyError, TypeError) as error:
            raise NomenError(f"the saved tagger is damaged: {error}") from None
        return cls(**options)

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickled, (type(self), self.recipe)

    def __deepcopy__(self, _memo: object) -> Self:
        return self.from_recipe(self.recipe)

    def __copy__(self) -> Self:
        return self.from_recipe(self.recipe)


def unpickled(kind: Any, recipe: bytes) -> Remade:
    """A pool sends the tagger with every task, and it is made only for the first. Each thread gets its own."""
    return _remade(kind, recipe, threading.get_ident())


@lru_cache(maxsize=4)
def _remade(kind: type[Remade], recipe: bytes, _thread: int) -> Remade:
    return kind.from_recipe(recipe)


def _for_json(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode("latin-1")
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return sorted(value) if isinstance(value, set | frozenset) else list(value)
