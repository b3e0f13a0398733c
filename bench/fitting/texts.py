"""The labelled text that weights are fitted to, and what each piece of it allows a span to be."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bench.datasets import DataSet
from bench.labelling.gold import TIMES
from bench.labelling.passages import Passage
from nomen.core.document import Document, Span
from nomen.core.schemes import NOT_NAMES
from nomen.core.tags import NEVER, TAGS
from nomen.corpora.remix import lower_cased
from nomen.engine.analysis import Analysis
from nomen.engine.decision.support import LEAST_SUPPORT
from nomen.engine.decision.weights import TYPES
from nomen.neural.senses import senses_of
from nomen.rules.compiler import read_rules
from nomen.scoring.rule_examples import unmarked
from nomen.text.language import load_language

_WEIGHT_OF_EXAMPLES = 4.0
# Tags that a scheme's rules turn into another type, and the written strength at which they count as the label.
_FOLDED = {"germeval": frozenset(["EVN/ATL", "EVN/CLU", "PRS/CLC"])}
_SURE = 70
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
    folded: frozenset[str] = frozenset()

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


def of_corpus(data_set: DataSet, weight: float, split: str = "train", *, with_titles: bool = False) -> Iterator[Text]:
    """Where titles are inside the names, those of several words tell nothing of nomen's edges."""
    scheme = data_set.scheme or ""
    if scheme:
        unmarked = frozenset([NEVER, *TIMES, *(sense.type for sense in senses_of("", scheme) if not sense.role)])
    else:
        unmarked = frozenset(TYPES).difference(data_set.types)
    for document in data_set.documents(split):
        text = Text(document.text, {}, unmarked, weight=weight, folded=_FOLDED.get(scheme, frozenset()))
        for entity in document.entities:
            senses = senses_of(entity.label, scheme)
            tags = frozenset(sense.tag for sense in senses if sense.role not in NOT_NAMES)
            may_have_title = scheme in _TITLES_INSIDE and "PRS/HUM" in tags and " " in entity.text
            if tags and (with_titles or not may_have_title):
                text.names[entity.start, entity.end] = tags
            else:
                text.doubtful.append((entity.start, entity.end))
        yield text


def unfolded(text: Text, analysis: Analysis) -> Text:
    """Gives back nomen's own tag where the corpus files it under another label, and a list or rule is sure of it."""
    names = dict(text.names)
    for span, proposals in analysis.proposals.by_span.items() if text.folded else ():
        tags = frozenset(each.tag for each in proposals if each.tag in text.folded and each.strength >= _SURE)
        if tags and (place := analysis.characters(*span)) in names:
            names[place] = tags
    return replace(text, names=names)


def of_examples(lang: str) -> Iterator[Text]:
    """A rule that the labelled text seldom sets off is thus held to what it was written for."""
    _, rules = read_rules(load_language(lang).grammar_layers(None))
    for rule in rules.values():
        for example in rule.examples if rule.stage == "grammar" and rule.tag in TAGS else ():
            text, spans = unmarked(example)
            if example.matches and rule.strength >= LEAST_SUPPORT:
                names = dict.fromkeys(spans, frozenset([rule.tag]))
                yield Text(text, names, frozenset(TYPES), weight=_WEIGHT_OF_EXAMPLES, is_example=True)
