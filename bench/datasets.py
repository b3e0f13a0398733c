"""The public corpora in ../shared/data, and how each is scored."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from bench.written_works import read_written_works
from nomen.core.document import Document
from nomen.corpora import read_corpus
from nomen.corpora.remix import lower_cased
from nomen.formats.columns.token_table import TokenTable, assemble
from nomen.scoring import Tally, evaluate
from nomen.scoring.evaluation import Tags

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
RIKSDAG = DATA / "sv" / "riksdag" / "interpellations.jsonl.gz"
SPLITS = ("train", "dev", "test")
THREE_TYPES = ("PRS", "LOC", "ORG")
SIX_TYPES = (*THREE_TYPES, "EVN", "OBJ", "WRK")


@dataclass(frozen=True)
class DataSet:
    name: str
    lang: str
    scheme: str | None
    # For each split, patterns under DATA.
    files: dict[str, tuple[str, ...]]
    # nomen's types that the labels are brought down to. With none, the scheme's own labels are scored.
    types: tuple[str, ...] = ()
    changed: Callable[[Document], Document] | None = None
    read: Callable[[Path], Iterable[Document]] = read_corpus
    # Where splits share a file, the ids of each one's documents.
    ids: dict[str, str] = field(default_factory=dict)

    def paths(self, split: str) -> list[Path]:
        """Empty where the corpus has no such split, or is absent."""
        return [path for pattern in self.files.get(split, ()) for path in sorted(DATA.glob(pattern))]

    def documents(self, split: str) -> Iterator[Document]:
        for path in self.paths(split):
            for document in self.read(path):
                if re.search(self.ids.get(split, ""), document.id):
                    document.lang = self.lang
                    yield self.changed(document) if self.changed else document

    def score(self, split: str, load: Callable[..., Tags], *, raw: bool = True) -> Tally:
        """`load(scheme=...)` gives the tagger."""
        return evaluate(self.documents(split), load, scheme=self.scheme, labels=self.types, raw=raw)


def riksdag_texts() -> list[str]:
    """Unlabelled Swedish, for timing."""
    return [document.text for document in read_corpus(RIKSDAG)]


def _splits(pattern: str, *splits: str) -> dict[str, tuple[str, ...]]:
    return {split: (pattern.format(split),) for split in splits or SPLITS}


def _glued(document: Document) -> Document:
    """With NoSpaceAfter taken at its word. That joins the words around a printed line's end."""
    table = document.original
    assert isinstance(table, TokenTable)
    sentences = [replace(s, gaps=["" if "NoSpaceAfter" in row[-1] else " " for row in s.rows]) for s in table.sentences]
    return replace(assemble(sentences, table.layout, document.id), lang=document.lang)


_SUC = _splits("sv/suc/{}.jsonl.gz", "train", "dev")
_WEBBNYHETER = _splits("sv/webbnyheter/{}.txt.gz", "train", "dev")
# Talbanken's dev set has too few names by itself.
_TALBANKEN = {"train": ("sv/talbanken/*-train.*",), "dev": ("sv/talbanken/*-dev.*", "sv/talbanken/*-test.*")}
_NEWSEYE = _splits("sv/newseye/{}*.tsv.gz", "train", "dev")
_WORKS = _splits("sv/works/{}.tsv.gz", "train", "dev")
_BOKMAAL, _NYNORSK = _splits("no/norne/nb-{}.*"), _splits("no/norne/nn-{}.*", "train", "dev")
_GERMEVAL, _BAR_WIKI = _splits("de/germeval/{}.iob2.gz"), _splits("bar/barner/bar-wiki-{}.tsv.gz")
_DE_WIKI = _splits("bar/barner/de-wiki-{}.tsv.gz", "dev", "test")
_REICHSANZEIGER = _splits("de/reichsanzeiger/{}/*.xmi.gz", "train", "dev")
_NEWSEYE_DE = _splits("de/newseye/dev.tsv.gz", "train", "dev")
# Its first nine documents are labelled only in part, or not at all.
_NEWSEYE_DE_IDS = {"train": "_12$", "dev": "_1[01]$"}

SETS = {
    data_set.name: data_set
    for data_set in (
        DataSet("suc", "sv", "suc", _SUC, SIX_TYPES),
        DataSet("webbnyheter", "sv", "conll", _WEBBNYHETER, THREE_TYPES),
        DataSet("webbnyheter-lower", "sv", "conll", _WEBBNYHETER, THREE_TYPES, lower_cased),
        DataSet("talbanken", "sv", "uner", _TALBANKEN, THREE_TYPES),
        DataSet("newseye", "sv", "hipe", _NEWSEYE, THREE_TYPES, _glued),
        DataSet("newseye-spaced", "sv", "hipe", _NEWSEYE, THREE_TYPES),
        DataSet("eukalyptus", "sv", None, {"dev": ("sv/eukalyptus/*.conllu.gz",)}),
        DataSet("works", "sv", None, _WORKS, ("WRK",), read=read_written_works),
        DataSet("norne-nb", "nb", "norne", _BOKMAAL, THREE_TYPES),
        DataSet("norne-nb-all", "nb", "norne", _BOKMAAL),
        DataSet("norne-nn", "nn", "norne", _NYNORSK, THREE_TYPES),
        DataSet("norne-nn-all", "nn", "norne", _NYNORSK),
        DataSet("germeval", "de", "germeval", _GERMEVAL, THREE_TYPES),
        DataSet("germeval-all", "de", "germeval", _GERMEVAL),
        DataSet("de-wiki-coarse", "de", "barner-coarse", _DE_WIKI),
        DataSet("reichsanzeiger", "de", "hipe", _REICHSANZEIGER, THREE_TYPES),
        DataSet("newseye-de", "de", "hipe", _NEWSEYE_DE, THREE_TYPES, ids=_NEWSEYE_DE_IDS),
        DataSet("sonar", "de", "uner", _splits("de/sonar/{}.tsv.gz", "train", "dev"), THREE_TYPES),
        DataSet("sturm", "de", None, _splits("de/sturm/{}.conll.gz"), ("PRS", "LOC")),
        DataSet("mobie-coarse", "de", "barner-coarse", _splits("de/mobie/{}.conll2003.gz")),
        DataSet("bar-wiki", "bar", "barner", _BAR_WIKI, THREE_TYPES),
        DataSet("bar-wiki-coarse", "bar", "barner-coarse", _BAR_WIKI),
        DataSet("bar-wiki-fine", "bar", "barner", _BAR_WIKI),
        DataSet("ddt", "da", "uner", _splits("da/ddt/*-{}.iob2.gz"), THREE_TYPES),
    )
}
