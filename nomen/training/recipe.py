"""What to train on and how. The fields are the keys of a recipe file, which nomen/training/README.md explains."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from nomen.core.schemes import scheme_names
from nomen.core.tags import tag_set
from nomen.errors import NomenError
from nomen.neural.tasks import Kind, scopes_of
from nomen.storage.files import Input

CASINGS = ("cased", "lower", "mixed")
_SHARES = ("warmup", "lower_share", "swaps", "ocr", "capitals", "averaging", "held_out")
_POSITIVE = ("learning_rate", "batch_size", "repeat")

T = TypeVar("T", "Corpus", "Recipe")


@dataclass(frozen=True)
class Corpus:
    train: list[str] = field(default_factory=list)
    dev: list[str] = field(default_factory=list)
    test: list[str] = field(default_factory=list)
    format: str = ""
    encoding: str = ""
    lang: str = ""
    # Its names.
    names: bool = True
    scheme: str = ""
    new_tags: list[str] = field(default_factory=list)
    task: str = ""
    shared: float = 1.0
    titles_inside: bool = False
    join_neighbours: bool = False
    # Further tasks, each with its column.
    columns: dict[str, str] = field(default_factory=dict)
    sentence_label: str = ""
    # With no column, the spans are those that the file marks.
    spans: dict[str, str] = field(default_factory=dict)
    # Each with its field or column.
    cues: dict[str, str] = field(default_factory=dict)
    word_column: str = ""
    repeat: float = 1.0
    repeat_empty: float = 1.0

    def __post_init__(self) -> None:
        _check_ranges(self)
        if not all(isinstance(tag, str) for tag in self.new_tags):
            raise NomenError('new_tags must be a list such as ["LAW", "WRK/LAW"]')
        tag_set(self.new_tags)
        if not (self.train or self.dev or self.test):
            raise NomenError("a corpus needs files in train, dev or test")
        for key, sources in {"columns": self.columns, "spans": self.spans, "cues": self.cues}.items():
            if not all(
                task and type(source) in (str, int) and (source or key == "spans") for task, source in sources.items()
            ):
                raise NomenError(f'{key} must pair each task with a name or a number, as in {{task = "2"}}')
        if self.cues and self.word_column:
            raise NomenError("cues are parts of the words as they are written, so they cannot go with word_column")
        tasks = [*self.columns, *self.spans, *self.cues, *filter(None, [self.sentence_label])]
        if twice := [task for task in tasks if tasks.count(task) > 1]:
            raise NomenError(f"the name {twice[0]!r} is taken by another task; give this one a name of its own")

    @property
    def further(self) -> dict[str, Kind]:
        """Its tasks beside names."""
        kinds: dict[Kind, Iterable[str]] = {
            "tokens": self.columns,
            "sentence": filter(None, [self.sentence_label]),
            "spans": self.spans,
            "cues": self.cues,
            "scopes": map(scopes_of, self.cues),
        }
        return {task: kind for kind, tasks in kinds.items() for task in tasks}


@dataclass(frozen=True)
class Recipe:
    corpora: list[Corpus] = field(default_factory=list)
    model: str = ""
    teacher: str = ""
    sequential: bool = False
    epochs: int = 5
    batch_size: int = 16
    learning_rate: float = 1e-4
    weight_decay: float = 0.01
    warmup: float = 0.1
    patience: int = 3
    held_out: float = 0.1
    averaging: float = 0.0
    seed: int = 1
    casing: str = "mixed"
    lower_share: float = 0.2
    capitals: float = 0.0
    swaps: float = 0.0
    ocr: float = 0.0
    vocabulary: int = 0
    frozen_layers: int = 0
    dropout: bool = True
    compact: bool = False
    workers: int = 0
    checkpoint_seconds: int = 60

    def __post_init__(self) -> None:
        _check_ranges(self)
        if self.casing not in CASINGS:
            raise NomenError(f"casing must be one of {', '.join(CASINGS)}, not {self.casing!r}")

    @property
    def lower_cased(self) -> float:
        return {"cased": 0.0, "lower": 1.0, "mixed": self.lower_share}[self.casing]


def read_recipe(path: Path) -> Recipe:
    """Corpus files are found from the recipe's folder."""
    text = Input(path).text()
    try:
        table = tomllib.loads(text)
        corpora = table.pop("corpus", [])
        if not isinstance(corpora, list) or not all(isinstance(corpus, dict) for corpus in corpora):
            raise NomenError("write each corpus under a line [[corpus]]")
        for corpus in corpora:
            for key in corpus.keys() & {"train", "dev", "test"}:
                files = corpus[key] if isinstance(corpus[key], list) else [corpus[key]]
                corpus[key] = [str(path.parent / str(file)) for file in files]
            if isinstance(scheme := corpus.get("scheme"), str) and scheme not in ("", *scheme_names()):
                corpus["scheme"] = str(path.parent / scheme)
        return _built(Recipe, table | {"corpora": [_built(Corpus, corpus) for corpus in corpora]})
    except (tomllib.TOMLDecodeError, NomenError) as error:
        raise NomenError(str(error), path) from None


def _built(kind: type[T], table: dict[str, Any]) -> T:
    usual = vars(Corpus(train=[""]) if kind is Corpus else Recipe())
    for key, value in table.items():
        if key not in usual:
            raise NomenError(f"unknown key {key!r}; the keys are {', '.join(usual).replace('corpora', 'corpus')}")
        wanted = type(usual[key])
        if type(value) is int and (wanted is float or key == "word_column"):
            table[key] = wanted(value)
        elif type(value) is not wanted:
            raise NomenError(f"{key} must be of type {wanted.__name__}, not {value!r}")
    return kind(**table)


def _check_ranges(settings: Any) -> None:
    for name in (f.name for f in fields(settings) if f.type in (int, float)):
        value = getattr(settings, name)
        if not 0 <= value < 2**32 or (name in _SHARES and value > 1) or (name in _POSITIVE and not value):
            wanted = "from 0 to 1" if name in _SHARES else "above 0" if name in _POSITIVE else "0 or more"
            raise NomenError(f"{name} must be {wanted}, not {value}")
