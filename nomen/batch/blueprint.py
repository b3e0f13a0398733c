"""A run's tagger as data: what workers build their own from, and what finished outputs depend on."""

import sys
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nomen.core.schemes import load_scheme
from nomen.core.tags import TagSet, tag_set
from nomen.errors import NomenError
from nomen.languages.taggers import Taggers
from nomen.languages.user_files import held_grammar
from nomen.lists.gazetteer import Gazetteer, held_list
from nomen.neural import SHIPPED, learned_tags
from nomen.neural.folder import files_of
from nomen.storage.cache import digest
from nomen.storage.files import Input, cannot_read
from nomen.storage.resources import GAZETTEERS, GRAMMARS, PACKAGE, SCHEMAS
from nomen.text.language import language_codes, load_language


@dataclass
class Blueprint:
    # Those of `Tagger`'s parameters that name no list and no grammar.
    options: dict[str, Any]
    gazetteers: list[Gazetteer]
    grammars: list[Input]

    @classmethod
    def from_options(cls, options: dict[str, Any]) -> "Blueprint":
        """Reads the user's files once, so that every worker has the same, whatever happens to them later."""
        options = options | {"skip": sorted(set(options["skip"]))}
        lists = list(map(held_list, options.pop("gazetteers")))
        grammars = list(map(held_grammar, options.pop("grammars")))
        if options["model"] and Path(options["model"]).is_dir():
            options["model"] = str(Path(options["model"]).resolve())
        tags = tag_set(options["new_tags"]).including(learned_tags(options["model"]))
        scheme = load_scheme(options["scheme"], tags) if options["scheme"] else None
        return cls(options | {"new_tags": tags.new, "scheme": scheme}, lists, grammars)

    @property
    def tags(self) -> TagSet:
        return TagSet(self.options["new_tags"])

    @property
    def is_neural(self) -> bool:
        return bool(self.options["neural"] or self.options["model"] or self.options["handover"] is not None)

    @property
    def uses_torch(self) -> bool:
        """Known once the taggers are made."""
        return self.is_neural and "torch" in sys.modules

    def taggers(self) -> Taggers:
        return Taggers(**self.options, gazetteers=self.gazetteers, grammars=self.grammars)

    def for_workers(self) -> Callable[[], Taggers]:
        """Gives the same taggers in another process, which may not see the user's files."""
        return partial(replace(self)._taggers_elsewhere, self.fingerprint)

    def for_other_machines(self) -> Callable[[], Taggers]:
        """As `for_workers`, and a model's folder goes along."""
        if model := self._model_files():
            return partial(replace(self)._taggers_with_model, self.fingerprint, model)
        return self.for_workers()

    def _taggers_with_model(self, fingerprint: str, model: dict[str, bytes]) -> Taggers:
        try:
            folder = TemporaryDirectory(prefix="nomen-model-")
            for name, content in model.items():
                Path(folder.name, name).write_bytes(content)
        except OSError as error:
            raise NomenError(f"a worker cannot store the model in its temporary folder: {error.strerror}") from None
        taggers = replace(self, options=self.options | {"model": folder.name})._taggers_elsewhere(fingerprint)
        # The tagger of another language is made later, from the same folder.
        weakref.finalize(taggers, folder.cleanup)
        return taggers

    def _model_files(self) -> dict[str, bytes]:
        try:
            return (
                {file.name: file.read_bytes() for file in files_of(Path(self.options["model"]))}
                if self.options["model"]
                else {}
            )
        except OSError as error:
            raise cannot_read(error, error.filename) from None

    def _taggers_elsewhere(self, fingerprint: str) -> Taggers:
        if fingerprint != self.fingerprint:
            raise NomenError("a worker's nomen or model is not the same as this machine's; install the same on all")
        return self.taggers()

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the options, the user's files, and any code or data of nomen's that the run may use."""
        lists = [replace(each, path=Path(each.path).name) for each in self.gazetteers]
        contents = [each.data or b"" for each in self.gazetteers] + [each.data or b"" for each in self.grammars]
        scheme = self.options["scheme"]
        options = self.options | {"scheme": scheme and replace(scheme, name=Path(scheme.name).name)}
        if model := self._model_files():
            # A folder is known by what it holds, wherever it lies.
            options["model"] = list(model)
            contents += model.values()
        return digest(self._installed_files(), (sorted(options.items()), lists), contents)

    def _installed_files(self) -> Iterator[Path]:
        codes = [self.options["lang"]] if self.options["lang"] else language_codes()
        layers = dict.fromkeys(layer for code in codes for layer in load_language(code).layers)
        # A wheel has the data folders inside the package, and a checkout beside it.
        yield from sorted(file for file in PACKAGE.rglob("*.py") if not file.is_relative_to(GAZETTEERS))
        patterns = [(PACKAGE / "rules", "*.lark"), (SCHEMAS, "*.xsd"), *((GAZETTEERS / a, "**/*.txt") for a in layers)]
        patterns += [
            (GRAMMARS / layer, pattern) for layer in layers for pattern in ("**/*.rules", "**/*.toml", "*.tsv")
        ]
        if self.options.get("link"):
            patterns += [(GAZETTEERS / "ids", "*.txt"), *((GAZETTEERS / layer, "**/*.tsv") for layer in layers)]
        if self.is_neural:
            patterns.append((SHIPPED, "graph*" if self.options["model"] else "*"))
        for folder, pattern in patterns:
            yield from sorted(filter(Path.is_file, folder.glob(pattern)))
