"""The tagger that a program gets: the stages, and what it takes to make them again in another process."""

from typing import Any

from nomen import tagger
from nomen.languages.recipes import Remade, held
from nomen.languages.user_files import on_disk
from nomen.text.language import DEFAULT_LANGUAGE, Language


class Tagger(Remade, tagger.Tagger):
    def __init__(self, lang: str | Language = DEFAULT_LANGUAGE, **options: Any) -> None:
        """docs/python.md lists the options."""
        options = held(options)
        self._made_from = options | {"lang": lang}
        with on_disk(options["grammars"]) as names:
            options["grammars"] = names
            super().__init__(lang, **options)
        self.unfit_rules = [(names.get(file, file), rule) for file, rule in self.unfit_rules]
