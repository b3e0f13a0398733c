"""spaCy as a tagger that can be scored. It runs in a Python of its own, which has its models."""

import json
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import click

from nomen.core.document import Document, Entity
from nomen.core.labels import meaning_of
from nomen.core.schemes import SchemeSource, load_scheme

CONTENDERS = Path(__file__).with_name("contenders.py")
MODELS = {"sv": "sv_core_news_lg", "nb": "nb_core_news_md", "de": "de_core_news_lg"}
MODELS |= {"nn": MODELS["nb"], "bar": MODELS["de"]}

spacy_option = click.option("--spacy", "spacy_python", metavar="PYTHON", help="A Python that has spaCy and its models.")


@dataclass
class Spacy:
    python: str
    lang: str
    corpus_labels: frozenset[str] = frozenset()

    def under(self, scheme: SchemeSource | None) -> "Spacy":
        """It knows no corpus's conventions, but keeps the labels that it shares with the corpus."""
        return replace(self, corpus_labels=load_scheme(scheme).known) if scheme else self

    def tag_many(self, texts: Iterable[Document]) -> Iterator[Document]:
        documents = list(texts)
        given = json.dumps([document.text for document in documents])
        command = [self.python, str(CONTENDERS), "names", MODELS[self.lang]]
        done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
        if done.returncode:
            raise click.ClickException(f"spaCy failed: {done.stderr.strip().splitlines()[-1]}")
        for document, names in zip(documents, json.loads(done.stdout), strict=True):
            yield replace(document, lang=self.lang, entities=list(self._entities(document.text, names)))

    def _entities(self, text: str, names: list[tuple[int, int, str]]) -> Iterator[Entity]:
        """A label of no type, such as MISC, can be scored only where the corpus has it."""
        for start, end, label in names:
            type_, subtype, role = meaning_of(label)
            kept = label if label in self.corpus_labels else ""
            if type_ or kept:
                yield Entity(start, end, text[start:end], type_, subtype, "neural", "spacy", role, label=kept)
