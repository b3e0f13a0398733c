"""`nlp.add_pipe("nomen")`. spaCy finds this module through an entry point, and nomen itself never imports it."""

from collections.abc import Iterable, Iterator
from itertools import tee
from os import PathLike
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from nomen.core.document import Document
from nomen.formats.standoff.jsonl import entity_record
from nomen.languages.taggers import Taggers
from nomen.text.language import language_codes

# What an entity has beside its label, under `ent._`.
_KEPT = ("subtype", "rule", "method", "role", "confidence", "base", "referent", "value", "unit", "coordinates")
_FILE = "tagger"
_DEFAULTS: dict[str, Any] = {
    "lang": None,
    "scheme": None,
    "new_tags": [],
    "skip": [],
    "gazetteers": [],
    "grammars": [],
    "neural": False,
    "model": None,
    "handover": None,
    "encoding": None,
    "link": False,
    "overwrite_ents": False,
}


class Component:
    def __init__(self, options: dict[str, Any], overwrite_ents: bool) -> None:
        self._options, self._overwrites = options, overwrite_ents
        self._taggers: Taggers | None = None
        _add_extensions()

    @property
    def taggers(self) -> Taggers:
        """Made when first needed: a saved pipeline brings its own lists, and those that it names may be gone."""
        self._taggers = self._taggers or Taggers(**self._options)
        return self._taggers

    def __call__(self, doc: Doc) -> Doc:
        return self._with_names(doc, self.taggers.tag(doc.text))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 0) -> Iterator[Doc]:
        docs, ahead = tee(stream)
        return map(self._with_names, docs, self.taggers.tag_many(doc.text for doc in ahead))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.taggers.recipe

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Component":
        self._taggers = Taggers.from_recipe(data)
        return self

    def to_disk(self, path: str | PathLike[str], *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | PathLike[str], *, exclude: Iterable[str] = ()) -> "Component":
        return self.from_bytes(Path(path, _FILE).read_bytes())

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        _add_extensions()

    def _with_names(self, doc: Doc, document: Document) -> Doc:
        """A name inside a token gets the whole token. Of two in one token, only the first can be an entity."""
        earlier = list(doc.ents)
        taken = set() if self._overwrites else {token.i for span in earlier for token in span}
        found: list[Span] = []
        for entity in document.entities:
            label = entity.label or entity.type
            span = doc.char_span(entity.start, entity.end, label, entity.id, alignment_mode="expand")
            if span is None:
                continue
            start = span.start
            while start in taken and found and start < found[-1].end:
                start += 1
            if start < span.end and taken.isdisjoint(range(start, span.end)):
                found.append(span := Span(doc, start, span.end, label, kb_id=entity.id))
                taken.update(range(start, span.end))
                span._.name = entity.text
                for key in _KEPT:
                    if (value := getattr(entity, key)) not in ("", None):
                        span._.set(key, value)
        if self._overwrites:
            earlier = [span for span in earlier if taken.isdisjoint(range(span.start, span.end))]
        doc.ents = sorted([*earlier, *found], key=lambda span: span.start)
        doc._.names = list(map(entity_record, document.entities))
        return doc


@Language.factory("nomen", default_config=_DEFAULTS, assigns=["doc.ents", "token.ent_type", "token.ent_iob"])
def make(
    nlp: Language,
    name: str,
    lang: str | None,
    scheme: str | None,
    new_tags: list[str],
    skip: list[str],
    gazetteers: list[str],
    grammars: list[str],
    neural: bool,
    model: str | None,
    handover: int | None,
    encoding: str | None,
    link: bool,
    overwrite_ents: bool,
) -> Component:
    """The language is the pipeline's. Where nomen does not have that, it is chosen for each text."""
    lang = lang or (nlp.lang if nlp.lang in language_codes() else None)
    files = {"scheme": scheme, "gazetteers": gazetteers, "grammars": grammars, "encoding": encoding}
    network = {"neural": neural, "model": model, "handover": handover}
    return Component(
        {"lang": lang, "new_tags": new_tags, "skip": skip, "link": link, **files, **network}, overwrite_ents
    )


def _add_extensions() -> None:
    for key in ("name", *_KEPT):
        if not Span.has_extension(key):
            Span.set_extension(key, default=None if key in ("confidence", "value", "coordinates") else "")
    if not Doc.has_extension("names"):
        Doc.set_extension("names", default=None)
