"""The labelled text that weights are fitted to, and what each piece of it allows a span to be."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from bench.datasets import DataSet
from bench.labelling.gold import TIMES
from bench.labelling.passages import LABELS, Passage
from bench.plans import Corpus
from nomen.core.document import Document, Span
from nomen.core.schemes import NOT_NAMES, load_scheme
from nomen.core.tags import NEVER, TAGS
from nomen.corpora.remix import lower_cased
from nomen.engine.decision.support import LEAST_SUPPORT
from nomen.engine.decision.weights import TYPES
from nomen.neural.senses import senses_of
from nomen.rules.compiler import read_rules
from nomen.scoring.rule_examples import unmarked
from nomen.text.language import load_language

_WEIGHT_OF_EXAMPLES = 4.0
_WEIGHT_OF_WRITTEN = 3.0
_MARKED = re.compile(r"([^\[]*)(?:\[([^|]+)\|([^\]]+)\])?")
_TITLES_INSIDE = ("suc", "hipe")


@dataclass
class Text:
    text: str
    # For each name, the tags that its label can stand for. A corpus's label often leaves several open.
    names: dict[Span, frozenset[str]]
    # The types that may stand where no name is marked.
    unmarked: frozenset[str]
    doubtful: list[Span] = field(default_factory=list)
    weight: float = 1.0
    # An example's invented words must not be learned, so it does not count among the texts that have a cue.
    is_example: bool = False
    # The doubtful spans that are a person's name, and perhaps a title too.
    with_titles: list[Span] = field(default_factory=list)
    # The corpus that it is from, with what is known of its conventions.
    corpus: Corpus | None = None

    @property
    def fold(self) -> int:
        """The same for a text and its copy in small letters."""
        return len(self.text)

    def in_small_letters(self) -> "Text":
        return replace(self, text=lower_cased(Document(self.text)).text)


def of_passage(passage: Passage) -> Text:
    names = {(start, end): frozenset([tag]) for start, end, tag, _, _ in passage.mentions}
    unmarked = frozenset([NEVER, *(() if passage.has_times else TIMES)])
    return Text(passage.text(), names, unmarked, passage.doubtful)


def of_corpus(
    data_set: DataSet,
    weight: float,
    split: str = "train",
    *,
    with_titles: bool = False,
    narrower: Mapping[str, Sequence[str]] | None = None,
) -> Iterator[Text]:
    """Where titles are inside the names, those of several words tell nothing of nomen's edges as they stand."""
    scheme, narrower = data_set.scheme or "", narrower or {}
    relabel = load_scheme(scheme).relabel if scheme else attrgetter("label")
    if scheme:
        unmarked = frozenset([NEVER, *TIMES, *(sense.type for sense in senses_of("", scheme) if not sense.role)])
    else:
        unmarked = frozenset(TYPES).difference(data_set.types)
    for document in data_set.documents(split):
        text = Text(document.text, {}, unmarked, weight=weight)
        for entity in document.entities:
            span, label = (entity.start, entity.end), relabel(entity)
            senses = senses_of(label, scheme) if label else ()
            tags = frozenset(narrower.get(entity.label, (each.tag for each in senses if each.role not in NOT_NAMES)))
            if scheme in _TITLES_INSIDE and "PRS/HUM" in tags and " " in entity.text and not with_titles:
                text.with_titles.append(span)
                text.doubtful.append(span)
            elif tags:
                text.names[span] = tags
            else:
                text.doubtful.append(span)
        yield text


def of_written(lang: str) -> Iterator[Text]:
    """Text that was written with its labels, where the corpora have no subtypes or other conventions."""
    path = LABELS / lang / "written.txt"
    for line in path.read_text(encoding="utf-8").splitlines() if path.exists() else ():
        text = Text("", {}, frozenset([NEVER, *TIMES]), weight=_WEIGHT_OF_WRITTEN)
        for before, name, tag in () if line.startswith("#") else _MARKED.findall(line):
            text.text += before + name
            if name:
                text.names[len(text.text) - len(name), len(text.text)] = frozenset([tag])
        if text.text:
            yield text


def of_examples(lang: str) -> Iterator[Text]:
    """A rule that the labelled text seldom sets off is thus held to what it was written for."""
    _, rules = read_rules(load_language(lang).grammar_layers(None))
    for rule in rules.values():
        for example in rule.examples if rule.stage == "grammar" and rule.tag in TAGS else ():
            text, spans = unmarked(example)
            if example.matches and rule.strength >= LEAST_SUPPORT:
                names = dict.fromkeys(spans, frozenset([rule.tag]))
                yield Text(text, names, frozenset(TYPES), weight=_WEIGHT_OF_EXAMPLES, is_example=True)
